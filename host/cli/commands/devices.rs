//! `permafrost devices`.

use anyhow::Result;
use permafrost::discovery;
use serde_json::json;

use crate::cli::options::{Options, no_device};
use crate::cli::output::{Output, notice};

/// List the attached USB devices that could be boards, without sending them anything
#[derive(clap::Args)]
#[command(arg = no_device(), after_help = "\
Examples:
  permafrost devices
  permafrost devices --json")]
pub struct Args {}

pub fn run(_: Args, _: &Options, output: &mut Output) -> Result<()> {
    let attached = discovery::attached();
    if let ([], Err(none)) = (&attached[..], discovery::find_port()) {
        notice(none);
    }
    for usb in attached {
        let (vendor, product) = usb.usb_id();
        let boards = usb.boards();
        let record = json!({
            "port": usb.port,
            "location": usb.location,
            "usb_id": format!("{vendor:04x}:{product:04x}"),
            "bridge": usb.bridge_name(),
            "product": usb.product,
            "serial": usb.serial,
            "boards": boards,
        });
        output.result(&record, format_args!("{usb}\n  could be: {}", boards.join(", ")))?;
    }
    Ok(())
}
