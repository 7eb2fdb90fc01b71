//! `permafrost arrange`.

use std::fmt;

use anyhow::Result;
use itertools::Itertools;
use permafrost::Device;
use permafrost::arrange::{Arrangements, Conditions, is_spacing};
use serde::{Serialize, Serializer};

use crate::cli::failure::{bad_input, no_solution};
use crate::cli::options::{Options, on_the_cpu};
use crate::cli::output::{Output, notice, printable};

/// Candidates between flushes, so that rare results do not wait in the buffer.
const FLUSH_EVERY: u64 = 1 << 14;

/// List permutations or combinations, each with its remnant: the items not chosen
#[derive(clap::Args)]
#[command(arg = on_the_cpu(), after_help = "Examples:
  permafrost arrange red green blue --take 2
  permafrost arrange 1 2 3 4 --take 2 --combinations --where 'a+b=5'
  permafrost arrange 1 2 3 4 5 6 7 8 9 --where 'a+b+c=15, d+e+f=15, a+d+g=15, b+e+h=15' \\
      --where 'a+e+i=15, c+e+g=15'")]
pub struct Args {
    /// Words, or numbers such as 7, -0.5 and 2/3, parted by spaces or commas; put -- before -2/3
    #[arg(required = true, value_name = "ITEM", allow_negative_numbers = true)]
    items: Vec<String>,

    /// How many items to choose [default: all]
    #[arg(long, value_name = "K")]
    take: Option<usize>,

    /// Ignore the order of the chosen items
    #[arg(long)]
    combinations: bool,

    /// Keep only choices that meet a condition on a, b, c, ..., the chosen items; may be repeated
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    conditions: Vec<String>,
}

/// An item as it was written, for people and for programs.
struct Item {
    text: String,
    json: serde_json::Value,
}

#[derive(Serialize)]
struct Record<'a> {
    chosen: &'a [&'a Item],
    remnant: &'a [&'a Item],
    device: &'a str,
}

impl Args {
    fn conditions(&self, words: &[&str], take: usize) -> Result<Conditions> {
        let mut conditions = Conditions::new(words, take).map_err(|word| {
            bad_input(format_args!(
                "--where needs numbers such as 7, -0.5 or 2/3, and `{word:.40}` is none"
            ))
        })?;
        for text in &self.conditions {
            let refused = |error| bad_input(format_args!("in --where \"{text:.60}\", {error}"));
            conditions.add(text).map_err(refused)?;
        }
        Ok(conditions)
    }
}

pub fn run(args: Args, options: &Options, output: &mut Output) -> Result<()> {
    let words = args.items.iter().flat_map(|text| text.split(is_separator));
    let words = words.filter(|word| !word.is_empty()).collect_vec();
    if words.is_empty() {
        return Err(bad_input("there are no items; give some, as in `arrange 1 2 3`"));
    }
    let take = args.take.unwrap_or(words.len());
    if take > words.len() {
        let count = words.len();
        return Err(bad_input(format_args!(
            "--take {take} needs at least {take} items, but there are {count}"
        )));
    }
    let conditions = (!args.conditions.is_empty()).then(|| args.conditions(&words, take));
    let items = words.iter().map(|word| Item::new(word)).collect_vec();
    let arrangements = match args.combinations {
        true => Arrangements::combinations(0..items.len(), take),
        false => Arrangements::permutations(0..items.len(), take),
    };

    match print_all(arrangements, &items, conditions.transpose()?, options, output)? {
        0 => Err(no_solution("no arrangement meets the conditions")),
        _ if options.device == Device::Cpu => Ok(()),
        count => {
            notice(format_args!("note: {count} found on the CPU; no engine does `arrange`"));
            Ok(())
        }
    }
}

fn print_all(
    mut arrangements: Arrangements<usize>,
    items: &[Item],
    mut conditions: Option<Conditions>,
    options: &Options,
    output: &mut Output,
) -> Result<u64> {
    let mut task = None;
    let (mut tried, mut found) = (0, 0);
    while let Some(next) = arrangements.advance() {
        match conditions.as_mut().map_or(Ok(None), |it| it.failing_prefix(&next)) {
            Ok(Some(prefix)) => arrangements.prune(prefix),
            Ok(None) => {
                let indices = next.chosen.iter().chain(next.remnant);
                let in_order = indices.map(|&index| &items[index]).collect_vec();
                let (chosen, remnant) = in_order.split_at(next.chosen.len());
                let device = Device::Cpu.name();
                let record = Record { chosen, remnant, device };
                output.result(&record, &record)?;
                found += 1;
            }
            Err(cause) => {
                let chosen = next.chosen.iter().map(|&index| &items[index]).format(" ");
                return Err(bad_input(format_args!("at {chosen}: {cause}")));
            }
        }
        tried += 1;
        if tried % FLUSH_EVERY == 0 {
            output.flush()?;
            let task = task.get_or_insert_with(|| options.watch().task(""));
            task.step(&format!("{found} found among {tried} tried"));
        }
    }
    output.flush()?;
    Ok(found)
}

fn is_separator(c: char) -> bool {
    c == ',' || is_spacing(c)
}

impl Item {
    fn new(word: &str) -> Item {
        // A number that JSON would round or respell stays a string.
        let json = word.parse::<serde_json::Number>().ok();
        let json = json.filter(|json| json.to_string() == word);
        Item { text: printable(word), json: json.map_or_else(|| word.into(), Into::into) }
    }
}

impl Serialize for Item {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.chosen.iter().format(" ").fmt(f)?;
        match self.remnant {
            [] => Ok(()),
            remnant => write!(f, " | {}", remnant.iter().format(" ")),
        }
    }
}
