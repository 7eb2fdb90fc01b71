//! The library's tasks, drawn on stderr if that is a terminal and they take a while.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use permafrost::Event;

/// A task that ends sooner is never shown.
const GRACE: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);

static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Each task's line, and whether it is on the screen.
fn tasks() -> MutexGuard<'static, BTreeMap<u64, (ProgressBar, bool)>> {
    static TASKS: Mutex<BTreeMap<u64, (ProgressBar, bool)>> = Mutex::new(BTreeMap::new());
    TASKS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Shows a task as a spinner, and as a bar once its size is known.
pub fn draw(event: Event) {
    static ANIMATED: LazyLock<bool> = LazyLock::new(|| {
        io::stderr().is_terminal() && thread::Builder::new().spawn(animate).is_ok()
    });
    if !*ANIMATED {
        return;
    }
    match event {
        Event::Step { task, label } => {
            let spinner = || ProgressBar::hidden().with_style(style("{spinner} {msg} ({elapsed})"));
            let mut tasks = tasks();
            let (line, _) = tasks.entry(task).or_insert_with(|| (spinner(), false));
            line.set_message(label.to_owned());
        }
        Event::Progress { task, done, total } => {
            let Some((line, _)) = tasks().get(&task).cloned() else { return };
            if line.length() != Some(total) {
                line.set_length(total);
                line.set_style(style("{spinner} {msg} [{bar:30}] {percent}%, {eta} left"));
            }
            line.set_position(done);
        }
        Event::Finished { task } => {
            if let Some((line, true)) = tasks().remove(&task) {
                line.finish_and_clear();
                SCREEN.remove(&line);
            }
        }
        _ => {}
    }
}

fn animate() {
    loop {
        thread::sleep(TICK);
        for (line, shown) in tasks().values_mut().filter(|(line, _)| line.elapsed() >= GRACE) {
            if !std::mem::replace(shown, true) {
                SCREEN.add(line.clone());
            }
            line.tick();
        }
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are valid").progress_chars("=> ")
}

/// Lifts the lines off the screen while `print` writes whole lines.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    SCREEN.suspend(print)
}
