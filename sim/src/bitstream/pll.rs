//! The image's PLL. It is analogue, so its settings are checked and then it becomes a wire.

use std::collections::HashMap;

use permafrost_hdl::board::{Board, PllInput, PllSettings};

use super::pattern;
use crate::Error;

/// Replaces the PLL in `unpacked`, if it is set as `board` requires.
pub fn bypass(unpacked: &str, board: &Board) -> Result<String, Error> {
    let instance = pattern(r"(?ms)^SB_PLL40_(\w+) #\(.*?^\);").captures(unpacked);
    let Some((instance, [kind])) = instance.map(|found| found.extract()) else {
        return check(None, board).map(|()| unpacked.to_owned());
    };
    let connections: HashMap<&str, &str> = pattern(r"\.(\w+)\((.*)\)")
        .captures_iter(instance)
        .map(|found| found.extract())
        .map(|(_, [name, value])| (name, value))
        .collect();
    let net = |pin| connections.get(pin).copied().unwrap_or_default();
    let number = |name| u32::from_str_radix(net(name).split_once("'b")?.1, 2).ok();

    // A pad PLL sits on the clock pin itself, which icebox_vlog leaves unconnected.
    let (input, reference) = match kind {
        "PAD" => (PllInput::Pad, "clk_i"),
        _ => (PllInput::Core, net("REFERENCECLK")),
    };
    let settings = (net("FEEDBACK_PATH") == "\"SIMPLE\"").then(|| {
        Some(PllSettings {
            input,
            divr: number("DIVR")?,
            divf: number("DIVF")?,
            divq: number("DIVQ")?,
            filter: number("FILTER_RANGE")?,
        })
    });
    check(settings.flatten(), board)?;

    let (lock, running, bypassed) = (net("LOCK"), net("RESETB"), net("BYPASS"));
    let mut model = format!("assign {lock} = {running} && !{bypassed};\n");
    for output in ["PLLOUTCORE", "PLLOUTGLOBAL"].map(net) {
        if !output.is_empty() {
            model += &format!("assign {output} = {reference};\n");
        }
    }
    Ok(unpacked.replace(instance, &model))
}

fn check(found: Option<PllSettings>, board: &Board) -> Result<(), Error> {
    match found == board.pll {
        true => Ok(()),
        false => Err(Error::Other(format!(
            "the image's PLL is {found:?}, but {} needs {:?}",
            board.name, board.pll
        ))),
    }
}

#[cfg(test)]
mod tests {
    use permafrost_hdl::board::BOARDS;

    use super::*;

    const PLL: &str = "SB_PLL40_PAD #(
  .FEEDBACK_PATH(\"SIMPLE\"),
  .DIVR(4'b0000),
  .DIVF(7'b0101111),
  .DIVQ(3'b100),
  .FILTER_RANGE(3'b001)
) PLL_12_31 (
  .PLLOUTGLOBAL(n1),
  .LOCK(n2),
  .BYPASS(1'b0),
  .RESETB(n3)
);";

    #[test]
    fn only_the_boards_own_settings_pass() {
        let model = bypass(PLL, &BOARDS[0]).unwrap();
        assert_eq!(model, "assign n2 = n3 && !1'b0;\nassign n1 = clk_i;\n");
        for wrong in [&PLL.replace("3'b100", "3'b101"), &PLL.replace("PAD", "CORE"), ""] {
            assert!(bypass(wrong, &BOARDS[0]).is_err(), "{wrong}");
        }
    }
}
