//! Has Yosys reduce a user's Verilog to gates, and finds the module to check and its ports.

use std::collections::BTreeMap;
use std::fs;

use permafrost_hdl::listing::Port;
use permafrost_puzzles::message::{Message, quote};
use regex::Regex;
use serde::Deserialize;

use super::Submission;
use super::import::{self, Design, Module};
use crate::Error;
use crate::tools::{Workspace, YOSYS};

/// It follows `read_verilog`. Every module is kept, so that no name of the user's has to stand in
/// it. `-keepdc` keeps Yosys from choosing a convenient value for an `x`.
///
/// Yosys lets a constant overrule another driver. So `wiring.json` is a copy in which each plain
/// assignment is a gate too, less whatever reaches no output, such as a shared loop variable.
const SCRIPT: &str = "setattr -mod -unset top -unset keep_hierarchy -unset blackbox -unset whitebox
proc -norom -noopt
write_json outline.json
hierarchy
setattr -mod -unset keep_hierarchy
setattr -unset keep_hierarchy
proc -norom -noopt
flatten
design -push-copy
insbuf -buf $_NOT_ A Y
opt_clean
write_json wiring.json
design -pop
opt_expr -keepdc
memory_collect
memory_map
async2sync t:$adff t:$aldff t:$dffsr
dffunmap
opt_expr -keepdc
opt_clean
script narrow.ys
script narrow.ys
techmap
opt_expr -keepdc
opt_clean
write_json gates.json
";
/// An unsized number makes its whole expression 32 bits wide. Each round of this narrows one more
/// divider in a row of them. It touches only arithmetic: merging other cells would make two `x`
/// values one, and reducing flip-flops would hide a second driver or a wrong clock.
const NARROW: &str =
    "select -set arithmetic t:$add t:$sub t:$mul t:$div t:$mod t:$lt t:$le t:$gt t:$ge
opt_merge -keepdc @arithmetic
wreduce -keepdc @arithmetic t:$eq t:$ne
opt_clean
techmap -map narrow_divider.v
opt_expr -keepdc
opt_clean
";
/// A netlist of some 400,000 gates. No proof would finish on more.
const LARGEST_NETLIST: u64 = 256 << 20;
/// Every module has these. It may add `state_o` alone, or else all the other ports.
const REQUIRED: [&str; 4] = ["clk_i", "rst_i", "cmd_i", "done_o"];

/// Why a file could not be checked.
#[derive(Clone, Debug)]
pub struct Rejection {
    /// The cause, and what to do.
    pub message: Message,
    /// The line of the file, from 1.
    pub line: Option<usize>,
}

impl Rejection {
    /// At the first line of the user's file that `place` names in Yosys's way.
    pub(super) fn at(place: &str, message: impl Into<Message>) -> Rejection {
        let pattern = Regex::new(r"design\.v:([1-9]\d*)").expect("the pattern is valid");
        let line = pattern.captures(place).and_then(|found| found[1].parse().ok());
        Rejection { message: message.into(), line }
    }

    pub(super) fn out_of_time(before: &str) -> Rejection {
        let cause = Message::from(format!("the time limit passed before {before}"));
        Rejection::at("", cause.remedy("timeout", "SECONDS"))
    }
}

/// The module in `submission`, which should have `ports`.
pub fn read(
    submission: &Submission,
    ports: &[Port],
    workspace: &mut Workspace,
) -> Result<Result<Module, Rejection>, Error> {
    // `$readmemh` looks beside the file that it believes it is reading.
    workspace
        .write("design.v", format!("`line 1 \"beside/design.v\" 0\n{}", submission.verilog))?;
    workspace.write("narrow.ys", NARROW)?;
    workspace.write("narrow_divider.v", include_str!("narrow_divider.v"))?;
    #[cfg(unix)]
    if let Some(folder) =
        std::path::absolute(submission.path).ok().as_ref().and_then(|p| p.parent())
    {
        // Without the link only a file that the design names is missed, and Yosys then says so.
        let _ = std::os::unix::fs::symlink(folder, workspace.path("beside"));
    }
    // Plain Verilog may use SystemVerilog's keywords as names. The reading that gets further is
    // the one that was meant.
    if let Err(first) = synthesise("-sv", submission.verilog, workspace)?
        && let Err(second) = synthesise("", submission.verilog, workspace)?
    {
        let is_syntax = |it: &Rejection| it.message.text.starts_with("syntax error");
        let got_further = is_syntax(&first) && (!is_syntax(&second) || second.line > first.line);
        return Ok(Err(if got_further { second } else { first }));
    }
    let size = |name| fs::metadata(workspace.path(name)).map_or(0, |file| file.len());
    if ["outline.json", "wiring.json", "gates.json"]
        .map(size)
        .iter()
        .any(|&it| it > LARGEST_NETLIST)
    {
        return Ok(Err(Rejection::at("", "it has too many gates; look for an oversized array")));
    }
    let outline = parse("outline.json", workspace)?;
    let (mut wiring, mut gates) =
        (parse("wiring.json", workspace)?, parse("gates.json", workspace)?);
    Ok(choose_top(&outline, submission.top).and_then(|name| {
        let design = gates.remove(name).unwrap_or_default();
        check_ports(name, &design, ports)?;
        wiring.remove(name).unwrap_or_default().drivers()?;
        import::import(name, &design, ports).map_err(|it| with_line(it, submission.verilog))
    }))
}

/// Yosys never runs a system task. `-nodpi` keeps it from calling the C functions that a file names.
fn synthesise(
    language: &str,
    verilog: &str,
    workspace: &mut Workspace,
) -> Result<Result<(), Rejection>, Error> {
    let read = format!("read_verilog {language} -nodpi -noblackbox -I beside design.v\n");
    workspace.write("design.ys", read + SCRIPT)?;
    let Err(complaint) = workspace.attempt(YOSYS, &["-q", "-s", "design.ys"])? else {
        return Ok(Ok(()));
    };
    let (place, cause) = complaint.split_once("ERROR: ").unwrap_or(("", &complaint));
    let mut cause = cause.replace("`\\", "`").replace("TOK_", "");
    if cause.starts_with("Latch inferred") {
        cause =
            import::latch(cause.split(['.', '\'']).nth(1).unwrap_or_default().trim_matches('\\'));
    } else if let Some(name) = cause.strip_prefix("Found DPI function \\") {
        cause = format!(
            "`{}` is a DPI function, which is never run; remove it",
            name.trim_end_matches('.')
        );
    } else if cause.starts_with("Multiple edge sensitive events") {
        cause =
            "a block waits for several edges, as with `negedge`; use `posedge clk_i` alone".into();
    } else if cause.contains("SIGSEGV") {
        cause = "Yosys crashed on it; look for a module that instantiates itself".into();
    } else if cause.contains("unexpected '@'") || cause.contains("`$") {
        cause = format!(
            "{}; keep a testbench in another file, or inside `ifndef SYNTHESIS",
            cause.trim_end_matches('.')
        );
    } else if !place.is_empty() && !place.contains("design.v:") {
        cause = format!("{}{cause}", place.trim_start_matches("beside/"));
    }
    Ok(Err(with_line(Rejection::at(&complaint, cause), verilog)))
}

/// Yosys gives no line for some errors, and line 1 for the end of the file.
fn with_line(rejection: Rejection, verilog: &str) -> Rejection {
    let cause = &rejection.message.text;
    let line = match cause.contains("unexpected end of file") {
        true => Some(verilog.trim_end().lines().count()),
        false => rejection.line.or_else(|| first_mention(cause, verilog)),
    };
    Rejection { line, ..rejection }
}

/// The first line that has the name which `cause` quotes.
fn first_mention(cause: &str, verilog: &str) -> Option<usize> {
    let name = cause.split_once('`')?.1.split(['`', '\'']).next()?;
    let is_break = |c: char| !c.is_alphanumeric() && c != '_' && c != '$';
    let mut code = verilog.lines().map(|line| line.split("//").next().unwrap_or_default());
    code.position(|line| line.split(is_break).any(|word| word == name)).map(|at| at + 1)
}

fn parse(name: &str, workspace: &mut Workspace) -> Result<BTreeMap<String, Design>, Error> {
    #[derive(Deserialize)]
    struct File {
        modules: BTreeMap<String, Design>,
    }
    match serde_json::from_slice::<File>(&workspace.read(name)?) {
        Ok(file) => Ok(file.modules),
        Err(cause) => Err(workspace.failure(YOSYS, format!("its netlist is not valid: {cause}"))),
    }
}

/// The module that was named, or the outermost with a `cmd_i`, or else the outermost of all.
fn choose_top<'a>(
    modules: &'a BTreeMap<String, Design>,
    named: Option<&str>,
) -> Result<&'a str, Rejection> {
    let outermost = |is_candidate: &dyn Fn(&Design) -> bool| -> Vec<&'a str> {
        let candidates = || modules.iter().filter(|(_, design)| is_candidate(design));
        let is_used = |name: &str| candidates().any(|(_, design)| design.instantiates(name));
        candidates().map(|(name, _)| name.as_str()).filter(|name| !is_used(name)).collect()
    };
    let mut found = outermost(&|design| design.ports.contains_key("cmd_i"));
    if found.is_empty() {
        found = outermost(&|_| true);
    }
    let list = quote(&found.join(", "));
    let cause = match (named, &found[..]) {
        (Some(name), _) => match modules.get_key_value(name) {
            Some((name, _)) => return Ok(name),
            None => format!("it has no module `{}`; its outermost are: {list}", quote(name)).into(),
        },
        (None, [name]) => return Ok(name),
        (None, []) => "it has no module; start from `permafrost verilog cube --skeleton`".into(),
        (None, _) => {
            Message::from(format!("it has several machines: {list}")).remedy("top", "MODULE")
        }
    };
    Err(Rejection { message: cause, line: None })
}

fn check_ports(module: &str, design: &Design, ports: &[Port]) -> Result<(), Rejection> {
    let has = |name: &str| design.ports.contains_key(name);
    let is_small = |name: &str| REQUIRED.contains(&name) || name == "state_o";
    let is_whole = ports.iter().any(|port| has(port.name) && !is_small(port.name));
    for port in ports {
        let (name, declaration) = (port.name, port.declaration());
        let Some(found) = design.ports.get(name) else {
            if is_whole || REQUIRED.contains(&name) {
                let cause = format!("`{}` has no port {name}; add `{declaration}`", quote(module));
                return Err(Rejection::at(&design.attributes.src, cause));
            }
            continue;
        };
        let (direction, width) = (&found.direction, found.bits.len());
        if (direction.as_str(), width) != (port.direction(), port.width) {
            let cause =
                format!("{name} is a {width}-bit {direction}; it should be `{declaration}`");
            return Err(Rejection::at(design.place_of(name), cause));
        }
    }
    // A further output, such as one for debugging, is simply left open.
    let is_known = |name: &str| ports.iter().any(|port| port.name == name);
    match design.ports.iter().find(|(name, port)| port.direction != "output" && !is_known(name)) {
        Some((name, _)) => Err(Rejection::at(
            design.place_of(name),
            format!(
                "the machine has no input `{}`; name the ports as the skeleton does",
                quote(name)
            ),
        )),
        None => Ok(()),
    }
}
