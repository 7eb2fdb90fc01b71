//! A solver as a Verilog core for your own design, on any FPGA.
//!
//! ```no_run
//! use permafrost::solve::{Options, Search};
//! use permafrost::{Device, Settings, export::Core};
//!
//! let search = Search::new(&"skewb".parse()?, Options::default())?;
//! let core = Core::new(&search, Some(8), false, &Settings::new(Device::Cpu))?;
//! for (name, contents) in &core.files {
//!     std::fs::write(name, contents)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod companions;
mod modules;

use permafrost_hdl::SPRAM_WORDS;
use permafrost_hdl::board::{BOARDS, Board, Fpga};
use permafrost_hdl::cube2::machine_verilog;
use permafrost_hdl::export::CorePuzzle;
use permafrost_hdl::listing::identifier;
use permafrost_hdl::tables::BANKS;
use permafrost_puzzles::cube3::FaceTurn;

use self::companions::Companions;
use self::modules::Sources;
use crate::solve::{Metric, Search, chip::cube3::USUAL_LENGTH};
use crate::{Error, Message, Settings, Watch};

/// A KiB of tables gives each bank this many 16-bit words.
const WORDS_PER_KIB: usize = 1024 / 2 / BANKS;
const MOST_KIB: usize = SPRAM_WORDS / WORDS_PER_KIB;

/// The files of one core. All their names are relative to one folder.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Core {
    /// The module with the ready/valid ports. Its Wishbone wrapper has `_wb` after this name.
    pub top: String,
    /// The Verilog files that any FPGA takes.
    pub sources: Vec<String>,
    /// The self-checking bench.
    pub bench: String,
    /// Every file, with its contents.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Core {
    /// The core for the puzzle, moves and goal of `search`.
    ///
    /// `table_kib` caps a compiled puzzle's tables, which otherwise take up to 128 KiB. With `spram`
    /// there is a second version, which keeps its tables in the UP5K of the settings' board.
    pub fn new(
        search: &Search,
        table_kib: Option<usize>,
        spram: bool,
        settings: &Settings,
    ) -> Result<Core, Error> {
        let up5k = spram.then(|| up5k_board(search, settings)).transpose()?;
        let (puzzle, watch) = (core_puzzle(search, table_kib, &settings.watch)?, &settings.watch);
        let _task = watch.task("writing the Verilog");
        let compiled = search.compiled()?;
        let top = top_name(search)?;
        let machine = match puzzle {
            CorePuzzle::Cube2 => machine_verilog(&format!("{top}_bench_machine")),
            _ => compiled.verilog(&format!("{top}_bench_machine")),
        };

        // An HX8K has no SPRAM, so its engines keep every table in inferred memory.
        let plain = BOARDS.iter().find(|board| board.fpga == Fpga::Hx8k).expect("one is built in");
        let portable = Sources::new(&puzzle.verilog(plain), &top, true);
        let companions = Companions { puzzle: &puzzle, compiled, top: &top, machine: &machine };
        let (sources, bench) = (portable.verilog_names(), format!("{top}_bench.v"));
        let mut files = vec![
            (bench.clone(), companions.bench().into_bytes()),
            (format!("{top}.h"), companions.c_header().into()),
            (format!("{top}.core"), companions.fusesoc(&portable).into()),
        ];
        let mut page = companions.page(&portable);
        files.extend(portable.into_files());

        if let Some(board) = up5k {
            let name = format!("{top}_up5k");
            files.extend(Sources::new(&puzzle.verilog(board), &name, false).into_files());
            let image = puzzle.flash_image(board);
            page += &companions.up5k_section(image.as_ref().map(|(_, address)| *address));
            files.extend(image.map(|(image, _)| (format!("{name}_tables.bin"), image)));
        }
        files.push((format!("{top}.md"), page.into()));
        Ok(Core { top, sources, bench, files })
    }

    /// The files that every core of this search has, beside its tables. This call is quick.
    pub fn file_names(search: &Search) -> Result<Vec<String>, Error> {
        let top = top_name(search)?;
        Ok([".v", "_wb.v", "_bench.v", ".h", ".core", ".md"].map(|end| top.clone() + end).into())
    }
}

fn top_name(search: &Search) -> Result<String, Error> {
    Ok(identifier(&format!("solver_{}", search.compiled()?.name)))
}

fn core_puzzle(
    search: &Search,
    table_kib: Option<usize>,
    watch: &Watch,
) -> Result<CorePuzzle, Error> {
    let compiled = search.compiled()?;
    match (search.own_engine(), table_kib) {
        (None, _) => {
            let kib = table_kib.unwrap_or(MOST_KIB);
            if !(1..=MOST_KIB).contains(&kib) {
                let cause = Message::from(format!("the tables cannot take {kib} KiB"));
                return Err(Error::BadInput(cause.remedy("table-kib", format!("1 to {MOST_KIB}"))));
            }
            // A bank's size is a power of two.
            let engine = compiled.engine_with(WORDS_PER_KIB << kib.ilog2(), watch)?;
            Ok(CorePuzzle::Compiled(engine))
        }
        (Some(_), Some(_)) => Err(Error::bad_input(
            "this puzzle has an engine of its own, whose tables have one size; only a compiled \
             puzzle's can be made smaller",
        )),
        _ if search.options().goal.is_some() => {
            Err(Error::bad_input("this puzzle's core solves the whole of it; leave out the goal"))
        }
        _ if search.options().metric != Metric::HalfTurns => {
            Err(Error::bad_input("a core counts face turns; leave out the metric"))
        }
        _ if !search.is_two_phase() => Ok(CorePuzzle::Cube2),
        _ if compiled.packing.moves().len() != FaceTurn::ALL.len() => Err(Error::bad_input(
            "the 3x3x3's core turns all six faces; name all six, or at most four",
        )),
        _ => Ok(CorePuzzle::Cube3 { machine: compiled.packing.clone(), enough: USUAL_LENGTH }),
    }
}

fn up5k_board(search: &Search, settings: &Settings) -> Result<&'static Board, Error> {
    let board = settings.board.unwrap_or(&BOARDS[0]);
    let builds_its_table = search.own_engine().is_some() && !search.is_two_phase();
    let lack = match board.fpga {
        Fpga::Up5k if builds_its_table || board.reads_flash() => return Ok(board),
        Fpga::Up5k => "cannot read tables from its flash",
        _ => "has no SPRAM",
    };
    let cause = Message::from(format!("{} {lack}", board.name));
    Err(Error::BadInput(cause.remedy("board", BOARDS[0].name)))
}
