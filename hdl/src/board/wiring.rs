//! Checking a board file's pins against its package, and against each other.

use std::collections::BTreeMap;

use permafrost_puzzles::message::quote;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::model::Wired;
use super::pcf::Pcf;

/// What is wrong, and the place in the file.
pub type Fault = Spanned<String>;

pub fn fault<T>(at: &Spanned<T>, cause: impl Into<String>) -> Fault {
    Spanned::new(at.span(), cause.into())
}

/// The pins that a file has used so far.
pub struct Wiring<'a> {
    pub package: &'a str,
    pub pins: Vec<String>,
    pub pcf: Pcf<'a>,
    /// The configuration flash's pins, if the file says nothing of a flash.
    pub reserved: &'a [String],
    pub taken: BTreeMap<&'static str, &'static str>,
}

impl Wiring<'_> {
    /// The pin that `value` gives, by its name in the `.pcf` or in the package.
    pub fn find(&self, value: &Spanned<Value>) -> Result<&'static str, Fault> {
        let name = match value.get_ref() {
            Value::String(name) => name.trim().to_owned(),
            Value::Integer(number) => number.to_string(),
            _ => return Err(fault(value, r#"a pin is written as "35" or "J3""#)),
        };
        let (pin, source) = match self.pcf.find("set_io", &name) {
            Some(io) => (io.value, format!(", from line {} of the .pcf", io.line)),
            None => (&*name, String::new()),
        };
        match self.pins.iter().find(|known| known.eq_ignore_ascii_case(pin)) {
            Some(known) => Ok(known.clone().leak()),
            None => Err(fault(
                value,
                format!("the {} package has no I/O pin `{}`{source}", self.package, quote(pin)),
            )),
        }
    }

    /// As [`Wiring::find`], for a pin that must have no other `role`.
    pub fn take(
        &mut self,
        value: &Spanned<Value>,
        role: &'static str,
    ) -> Result<&'static str, Fault> {
        let pin = self.find(value)?;
        if self.reserved.iter().any(|reserved| reserved == pin) {
            let cause = format!(
                "pin {pin} is wired to the configuration flash, so it cannot be {role}; choose \
                 another pin, describe [flash], or say has_flash = false if the board has none"
            );
            return Err(fault(value, cause));
        }
        match self.taken.insert(pin, role) {
            None => Ok(pin),
            Some(other) => {
                Err(fault(value, format!("pin {pin} cannot be both {other} and {role}")))
            }
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a table such as { pin = "11", active = "low" }"#)]
pub struct Signal {
    pub pin: Spanned<Value>,
    pub active: Level,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    Low,
    High,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a table such as { pin = "A3", level = "low" }"#)]
pub struct Held {
    pin: Spanned<Value>,
    level: Level,
}

impl Held {
    pub fn signal(&self) -> Signal {
        Signal { pin: self.pin.clone(), active: self.level }
    }
}

pub fn wire(
    signals: &[Signal],
    wiring: &mut Wiring,
    role: &'static str,
) -> Result<&'static [Wired], Fault> {
    let wired = |signal: &Signal| {
        Ok(Wired { pin: wiring.take(&signal.pin, role)?, active: signal.active == Level::High })
    };
    Ok(signals.iter().map(wired).collect::<Result<Vec<_>, Fault>>()?.leak())
}
