//! Progress bars. They are drawn on stderr, and only if that is a terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use permafrost::Event;

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// One piece of long work. Its line is wiped when it is dropped.
pub struct Progress(ProgressBar);

impl Progress {
    /// Work of `total` steps.
    pub fn bar(message: impl Into<String>, total: u64) -> Progress {
        let template = "{msg} [{bar:30}] {percent}%, {eta} left";
        Progress::shown(ProgressBar::new(total), template, message.into())
    }

    /// Work of unknown length.
    pub fn spinner(message: impl Into<String>) -> Progress {
        let template = "{spinner} {msg} ({elapsed})";
        let progress = Progress::shown(ProgressBar::no_length(), template, message.into());
        if !progress.0.is_hidden() {
            progress.0.enable_steady_tick(Duration::from_millis(120));
        }
        progress
    }

    /// Work that should not be shown.
    pub fn hidden() -> Progress {
        Progress(ProgressBar::hidden())
    }

    fn shown(bar: ProgressBar, template: &str, message: String) -> Progress {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = BARS.add(bar).with_style(style.progress_chars("=> "));
        Progress(bar.with_message(message))
    }

    /// Says how many steps are done.
    pub fn set(&self, done: u64) {
        self.0.set_position(done);
    }

    pub fn set_message(&self, message: impl Into<String>) {
        self.0.set_message(message.into());
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
        BARS.remove(&self.0);
    }
}

/// Shows a task of the library's: as a spinner, and as a bar once its size is known.
pub fn draw(event: Event) {
    static TASKS: Mutex<BTreeMap<u64, Progress>> = Mutex::new(BTreeMap::new());
    static SHOWN: LazyLock<bool> = LazyLock::new(|| io::stderr().is_terminal());
    if !*SHOWN {
        return;
    }
    let mut tasks = TASKS.lock().unwrap_or_else(PoisonError::into_inner);
    match event {
        Event::Step { task, label } => {
            tasks.entry(task).or_insert_with(|| Progress::spinner("")).set_message(label);
        }
        Event::Progress { task, done, total } => {
            let Some(shown) = tasks.get_mut(&task) else { return };
            if shown.0.length() != Some(total) {
                *shown = Progress::bar(shown.0.message(), total);
            }
            shown.set(done);
        }
        Event::Finished { task } => drop(tasks.remove(&task)),
        _ => {}
    }
}

/// Lifts the bars off the screen while `print` writes whole lines.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    BARS.suspend(print)
}
