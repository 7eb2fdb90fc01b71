//! Inputs and states in each puzzle's own notation. A state may be one that no puzzle can have.

use permafrost_hdl::cube2::sticker_offset;
use permafrost_hdl::listing::label;
use permafrost_hdl::protocol::cube2::COLOURS;
use permafrost_puzzles::cube2::{Face, STICKERS};
use permafrost_puzzles::line::LENGTH;
use permafrost_puzzles::search::chip::Packing;

use super::miter::Ports;
use super::{Outputs, Specification};
use crate::formal::formula::{Formula, Literal};

fn number(bits: &[Literal]) -> usize {
    bits.iter().rfold(0, |number, &bit| number << 1 | usize::from(bit == Literal::TRUE))
}

impl Specification {
    /// What one clock's inputs ask for, such as `R2`, `hold(12)` or `reset+R2`.
    pub(super) fn step(&self, inputs: &Ports) -> String {
        let is_high = |port: &str| inputs.get(port).is_some_and(|bits| number(bits) != 0);
        let (code, mut parts) = (number(&inputs["cmd_i"]), Vec::new());
        if is_high("rst_i") {
            parts.push(self.game(inputs).map_or("reset".into(), |game| format!("reset({game})")));
        }
        let cell = format!("{},{}", code >> 4, code & 15);
        let state = match self {
            Specification::Lights => format!("{cell},{}", row(&inputs["state_i"])),
            _ => self.word(&inputs["state_i"]),
        };
        if is_high("load_i") {
            parts.push(format!("load({state})"));
        }
        match self.moves().into_iter().find(|&(own, _)| own == code) {
            Some((_, name)) => parts.push(name),
            None if is_high("press_i") => parts.push(format!("press({cell})")),
            None if matches!(self, Specification::Lights) && parts.is_empty() => {
                parts.push(format!("hold({cell})"));
            }
            None if matches!(self, Specification::Lights) => {}
            None if parts.is_empty() || code != self.idle("cmd_i") => {
                parts.push(format!("hold({code})"));
            }
            None => {}
        }
        if !is_high("load_i") && inputs["state_i"].contains(&Literal::TRUE) {
            parts.push(format!("state_i({state})"));
        }
        parts.join("+")
    }

    /// Whether the inputs ask for a move and nothing else.
    pub(super) fn is_plain_move(&self, inputs: &Ports) -> bool {
        self.is_move(&mut Formula::default(), inputs) == Literal::TRUE
            && inputs.get("press_i").is_none_or(|press| number(press) == 1)
            && ["rst_i", "load_i", "state_i"].iter().all(|&p| !inputs[p].contains(&Literal::TRUE))
    }

    /// The size and rules of Lights Out, such as `5x5,classic`.
    pub(super) fn game(&self, inputs: &Ports) -> Option<String> {
        let rules = ["classic", "row-column"][number(inputs.get("mode_i")?)];
        let [rows, columns] = size(inputs);
        Some(format!("{rows}x{columns},{rules}"))
    }

    /// Which of the [`Specification::views`] these inputs put on `state_o`.
    pub(super) fn view_of(&self, inputs: &Ports) -> usize {
        match self {
            Specification::Lights => number(&inputs["cmd_i"][4..]),
            _ => 0,
        }
    }

    /// `parts` is `state_o` in each view, or empty for a module without that port.
    pub(super) fn outputs(&self, inputs: &Ports, parts: &[&Vec<Literal>], done: bool) -> Outputs {
        let Some(&state) = parts.first() else {
            return Outputs { state: None, done, picture: Vec::new() };
        };
        let picture = match self {
            Specification::Cube => net(&self.word(state)),
            Specification::Lights => board(size(inputs), parts),
            Specification::Line => vec![self.word(state).replace("", " ").trim().to_owned()],
            Specification::Compiled(_, packing) => slots(packing, state),
        };
        let word = match self {
            Specification::Lights => picture.join("/"),
            _ => self.word(state),
        };
        Outputs { state: Some(word), done, picture }
    }

    /// A cube's stickers in URFDLB order, a line's numbers, or else hexadecimal.
    fn word(&self, state: &[Literal]) -> String {
        let digits = |width: usize| state.chunks(width).map(|bits| format!("{:x}", number(bits)));
        match self {
            Specification::Cube => String::from_iter((0..STICKERS).map(|sticker| {
                let code = number(&state[sticker_offset(sticker)..][..3]);
                COLOURS.get(code).map_or(code.to_string(), Face::to_string)
            })),
            Specification::Line => digits(state.len() / LENGTH).collect(),
            _ => format!("0x{}", String::from_iter(digits(4).rev())),
        }
    }
}

fn size(inputs: &Ports) -> [usize; 2] {
    ["last_row_i", "last_column_i"].map(|port| number(&inputs[port]) + 1)
}

fn row(lights: &[Literal]) -> String {
    lights.iter().map(|&light| if light == Literal::TRUE { '1' } else { '0' }).collect()
}

/// The board, made larger where a light beyond its edge is on.
fn board([rows, columns]: [usize; 2], lights: &[&Vec<Literal>]) -> Vec<String> {
    let width =
        |row: &[Literal]| row.iter().rposition(|&l| l == Literal::TRUE).map_or(0, |c| c + 1);
    let rows =
        lights.iter().rposition(|row| width(row) > 0).map_or(rows, |last| rows.max(last + 1));
    let columns = lights.iter().map(|row| width(row)).fold(columns, usize::max);
    lights[..rows].iter().map(|lights| row(&lights[..columns])).collect()
}

fn net(stickers: &str) -> Vec<String> {
    let band = |indent: &'static str, faces: &'static [Face]| {
        [0, 2].map(|start| {
            let pair = |&face: &Face| stickers[4 * face as usize + start..][..2].replace("", " ");
            format!("{indent}{}", String::from_iter(faces.iter().map(pair)).trim())
        })
    };
    let middle = band("", &[Face::L, Face::F, Face::R, Face::B]);
    [band("     ", &[Face::U]), middle, band("     ", &[Face::D])].concat()
}

/// A line for each slot.
fn slots(packing: &Packing, state: &[Literal]) -> Vec<String> {
    let lines = packing.fields().iter().enumerate().map(|(slot, field)| {
        let orbit = &packing.orbits()[field.orbit];
        let (piece, twist) = field.split(number(&state[field.offset..][..field.width()]));
        let twist = if field.twist_bits > 0 { format!(", twist {twist}") } else { String::new() };
        format!("{} {}: piece {piece}{twist}", label(&orbit.name), slot - orbit.slots.start)
    });
    lines.collect()
}
