//! Building, flashing and reaching boards: everything short of the silicon.

#![cfg(target_os = "linux")]

#[path = "../support/mod.rs"]
mod support;

mod abandoned;
mod bench;
mod discovery;
mod files;
mod options;
mod outputs;
mod port;
mod served;
mod usb_tree;

#[cfg(feature = "tool-tests")]
mod backups;
#[cfg(feature = "tool-tests")]
mod batches;
#[cfg(feature = "tool-tests")]
mod build;
#[cfg(feature = "tool-tests")]
mod c_client;
#[cfg(feature = "tool-tests")]
mod client;
#[cfg(feature = "tool-tests")]
mod flash;
#[cfg(feature = "tool-tests")]
mod images;
#[cfg(feature = "tool-tests")]
mod liar;

/// A command line with no spaces within its arguments.
fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// Writes a shell script that can be run.
fn script(path: &std::path::Path, body: &str) {
    // A file that this process had open for writing could still be so in another test's child.
    let mut install = std::process::Command::new("sh");
    install.args(["-c", "cat > \"$0\" && chmod +x \"$0\""]).arg(path);
    assert_eq!(support::finish(install, format!("#!/bin/sh\n{body}\n")).code, 0);
}
