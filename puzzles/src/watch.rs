//! Following a long call, and stopping it.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::message::Message;

type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// Hears a long call's notices and progress, and can stop it from any thread.
///
/// Clones share one switch. The default hears nothing and has no deadline.
///
/// ```
/// # use permafrost_puzzles::watch::{Event, Stopped, Watch};
/// let watch = Watch::new(|event| {
///     if let Event::Notice(message) = event {
///         eprintln!("{message}");
///     }
/// });
/// watch.clone().cancel();
/// assert_eq!(watch.check(), Err(Stopped::Cancelled));
/// ```
#[derive(Clone, Default)]
pub struct Watch {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    observer: Option<Arc<Observer>>,
}

/// What a long call reports.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// Something that the user should know, such as who computes.
    Notice(&'a Message),
    /// A task has begun, or gone on to another step. Tasks may overlap.
    Step {
        /// Tells the task from the others.
        task: u64,
        /// What it is doing.
        label: &'a str,
    },
    /// How far a task has come.
    Progress {
        /// The task.
        task: u64,
        /// The work done.
        done: u64,
        /// The work in all, in the same unit.
        total: u64,
    },
    /// A task has ended.
    Finished {
        /// The task.
        task: u64,
    },
}

/// Why a call ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// [`Watch::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// The time given to [`Watch::within`] has passed.
    #[error("the time limit has passed")]
    Deadline,
}

impl Watch {
    /// Hands every event to `observer`, on the thread that does the work.
    pub fn new(observer: impl Fn(Event<'_>) + Send + Sync + 'static) -> Watch {
        Watch { observer: Some(Arc::new(observer)), ..Watch::default() }
    }

    /// A clone that also stops its calls once `limit` has passed, counted from now. `None` is no
    /// limit.
    pub fn within(&self, limit: impl Into<Option<Duration>>) -> Watch {
        let end = limit.into().and_then(|limit| Instant::now().checked_add(limit));
        Watch { deadline: end.into_iter().chain(self.deadline).min(), ..self.clone() }
    }

    /// Stops every call that holds this watch or a clone of it, now and later.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether work may go on.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancelled.load(Relaxed) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Deadline)
        } else {
            Ok(())
        }
    }

    /// Sends an [`Event::Notice`].
    pub fn notice(&self, message: impl Into<Message>) {
        self.tell(Event::Notice(&message.into()));
    }

    /// Begins a task, whose steps and progress are sent until it is dropped.
    pub fn task(&self, label: &str) -> Task {
        static TASKS: AtomicU64 = AtomicU64::new(0);
        let task = Task { watch: self.clone(), task: TASKS.fetch_add(1, Relaxed) };
        task.step(label);
        task
    }

    fn tell(&self, event: Event<'_>) {
        if let Some(observer) = &self.observer {
            observer(event);
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Watch").field(&self.check()).finish()
    }
}

/// One piece of work that may be long. It ends when it is dropped.
pub struct Task {
    watch: Watch,
    task: u64,
}

impl Task {
    /// Says what the task is doing now.
    pub fn step(&self, label: &str) {
        self.watch.tell(Event::Step { task: self.task, label });
    }

    /// Says how far it has come.
    pub fn progress(&self, done: u64, total: u64) {
        self.watch.tell(Event::Progress { task: self.task, done, total });
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.watch.tell(Event::Finished { task: self.task });
    }
}
