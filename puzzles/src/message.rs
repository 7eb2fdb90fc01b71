//! What is said to a user, in words that suit any front end.

use std::fmt;

/// The most characters of a user's text that a message repeats.
const QUOTE_LIMIT: usize = 60;

/// An error's or a notice's words, and the setting that would help, if one would.
///
/// ```
/// # use permafrost_puzzles::message::Message;
/// let message = Message::from("the faces are in another order").remedy("order", "ULFRBD");
/// assert_eq!(message.to_string(), "the faces are in another order; set order to ULFRBD");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Message {
    /// The cause.
    pub text: String,
    /// What to set.
    pub remedy: Option<Remedy>,
    /// Boxed, since few messages have it and every `Result` has room for one.
    pub(crate) details: Option<Box<Details>>,
}

/// What a program can act on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Details {
    line: Option<usize>,
    pub repair: Option<String>,
    pub doubtful: Vec<String>,
}

/// A setting to change. A front end spells it in its own way, as a flag say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remedy {
    /// The setting's name, such as `baud`.
    pub setting: &'static str,
    /// What to set it to. It is empty for a switch.
    pub value: String,
    /// What to set it to for the second of two readings.
    pub other: Option<Box<str>>,
}

impl Message {
    /// The same words, with a setting that would help.
    pub fn remedy(self, setting: &'static str, value: impl fmt::Display) -> Message {
        Message { remedy: Some(Remedy { setting, value: value.to_string(), other: None }), ..self }
    }

    /// The same message, with a second value for its remedy's setting.
    pub fn or(mut self, value: impl fmt::Display) -> Message {
        self.remedy.iter_mut().for_each(|remedy| remedy.other = Some(value.to_string().into()));
        self
    }

    /// The same message, said of `subject`: a file, say.
    pub fn about(self, subject: impl fmt::Display) -> Message {
        Message { text: format!("{subject}: {}", self.text), ..self }
    }

    /// The same message, said of one line of a file.
    pub fn at_line(mut self, line: usize) -> Message {
        self.details.get_or_insert_default().line = Some(line);
        self
    }

    /// The line that it is about, counted from 1, if `text` leaves that out.
    pub fn line(&self) -> Option<usize> {
        self.details.as_ref()?.line
    }

    /// If it is about an impossible cube: the stickers of the likeliest possible one.
    pub fn repair(&self) -> Option<&str> {
        self.details.as_ref()?.repair.as_deref()
    }

    /// If it is about a scan that is in doubt: the stickers to read again, such as `U3`.
    pub fn doubtful(&self) -> &[String] {
        self.details.as_ref().map_or(&[], |details| &details.doubtful)
    }
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message { text, remedy: None, details: None }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Message {
        text.to_owned().into()
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line().map_or(Ok(()), |line| write!(f, "line {line}: "))?;
        f.write_str(&self.text)?;
        match &self.remedy {
            None => Ok(()),
            Some(Remedy { setting, value, .. }) if value.is_empty() => write!(f, "; set {setting}"),
            Some(Remedy { setting, value, other: Some(other) }) => {
                write!(f, "; set {setting} to {value} or {other}")
            }
            Some(Remedy { setting, value, .. }) => write!(f, "; set {setting} to {value}"),
        }
    }
}

impl std::error::Error for Message {}

/// That a search has proved every solution longer than `most`.
pub fn none_so_short(most: usize) -> String {
    format!("no solution has at most {most} move{}", if most == 1 { "" } else { "s" })
}

/// Whether a character can drive a terminal, or change the direction of the text around it.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text, cut short and on one line, to stand inside a message.
pub fn quote(text: &str) -> String {
    let mut quoted = String::new();
    for (count, c) in text.chars().enumerate() {
        if count == QUOTE_LIMIT {
            return quoted + "...";
        } else if is_unprintable(c) {
            quoted.extend(c.escape_default());
        } else {
            quoted.push(c);
        }
    }
    quoted
}
