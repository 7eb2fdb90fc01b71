use super::*;

const PLAIN: &str = r#"version = 1
name = "my-board"
fpga = "up5k"
package = "sg48"
oscillator_mhz = 12

[pins]
clk = "35"
rx = "4"
tx = "3"
"#;

const PCF: &str = "# Its maker's file
set_io -nowarn CLK 20
set_frequency CLK 12
set_io --warn-no-port -pullup yes RX 2  # from the host
set_io TX 3
set_io LED[0] 11
set_io BROKEN 8
";

/// The plain board, with each old text replaced by the new.
fn edited(edits: &[(&str, &str)]) -> Result<Board, String> {
    let text = edits.iter().fold(PLAIN.to_owned(), |text, (old, new)| text.replace(old, new));
    Board::parse(text.leak(), |name| {
        (name == "a.pcf").then(|| PCF.into()).ok_or("no such file".into())
    })
}

fn named(name: &str) -> &'static Board {
    Board::named(name).unwrap()
}

#[test]
fn the_built_in_boards_get_the_dividers_that_they_were_released_with() {
    let dividers = |name| named(name).pll.map(|p| (p.input, p.divr, p.divf, p.divq, p.filter));
    assert_eq!(dividers("icebreaker"), Some((PllInput::Pad, 0, 47, 4, 1)));
    assert_eq!(dividers("icesugar"), dividers("icebreaker"));
    assert_eq!(dividers("upduino"), Some((PllInput::Core, 0, 47, 4, 1)));
    assert_eq!(dividers("icestick"), Some((PllInput::Core, 0, 47, 3, 1)));
    assert_eq!(dividers("hx8k"), Some((PllInput::Core, 0, 63, 3, 1)));
    assert_eq!(dividers("alchitry-cu"), Some((PllInput::Core, 4, 47, 4, 2)));
    assert_eq!(dividers("go-board"), None);
    let sharing = BOARDS.iter().filter(|board| board.uart_shares_flash);
    assert_eq!(Vec::from_iter(sharing.map(|board| board.name)), ["upduino"]);
}

#[test]
fn every_built_in_flash_is_on_its_packages_configuration_pins() {
    for board in BOARDS.iter() {
        let FlashPins { cs, clock, data_out, data_in, .. } = board.flash.unwrap();
        assert_eq!(board.fpga.packages()[board.package].spi, [cs, clock, data_out, data_in]);
    }
}

#[test]
fn a_rate_is_taken_if_both_ends_are_within_two_percent_in_all() {
    assert!(
        BOARDS.iter().all(|board| [9_600, 57_600, 115_200].iter().all(|&baud| board.makes(baud)))
    );
    // 36 MHz makes 3 M exactly; the bridge makes 2,909,091 or 3 M.
    assert!(named("icebreaker").makes(2_975_000) && !named("icebreaker").makes(2_960_000));
    let bridgeless = edited(&[]).unwrap();
    assert!(bridgeless.makes(2_942_000) && !bridgeless.makes(2_941_000));
    assert!(named("icesugar").makes(2_250_000) && !named("icesugar").makes(3_000_000));
    assert_eq!(named("icebreaker").check_baud(5_000_000).unwrap_err().1, [4_000_000, 6_000_000]);
    for baud in [0, 9_599, 18_000_000, u32::MAX] {
        assert!(bridgeless.check_baud(baud).is_err(), "{baud}");
    }
}

#[test]
fn exact_rates_come_fastest_first() {
    let top = |name, count| Vec::from_iter(named(name).baud_rates().take(count).map(|b| b / 1000));
    assert_eq!(top("icebreaker", 6), [12_000, 6_000, 4_000, 3_000, 2_400, 2_000]);
    assert_eq!(top("alchitry-cu", 4), [12_000, 6_000, 4_000, 3_000]);
    assert_eq!(top("go-board", 3), [1_000, 500, 250]);
}

#[test]
fn the_clock_follows_from_the_oscillator() {
    let clock = |new| edited(&[("mhz = 12", new)]).map(|b| (b.clock_hz(), b.default_baud)).unwrap();
    assert_eq!(clock("mhz = 12"), (36_000_000, 3_000_000));
    assert_eq!(clock("mhz = 25"), (35_937_500, 3_000_000));
    assert_eq!(clock("mhz = 12\nclock_mhz = 24"), (24_000_000, 3_000_000));
    assert_eq!(clock("mhz = 8\nclock_mhz = 8"), (8_000_000, 2_000_000));
    assert_eq!(edited(&[("\"35\"", "20")]).unwrap().pll.unwrap().input, PllInput::Core);
}

#[test]
fn pins_come_from_a_pcf_by_name() {
    let pins = &PLAIN[PLAIN.find("[pins]").unwrap()..];
    let board = edited(&[(pins, "pcf = 'a.pcf'\nleds = [{ pin = 'LED[0]', active = 'low' }]")]);
    assert_eq!(
        board.unwrap().pcf(&["clk_i", "rx_i", "tx_o", "led_busy_o", "led_done_o"], 12_000_000),
        "set_io clk_i 20\nset_io rx_i 2\nset_io tx_o 3\nset_io led_busy_o 11\nset_frequency clk_i 12\n"
    );
    let other_clock = edited(&[(pins, "pcf = 'a.pcf'"), ("mhz = 12", "mhz = 16")]);
    assert_eq!(other_clock.unwrap_err(), "line 5: line 3 of the .pcf says 12 MHz");
}

#[test]
fn the_flashs_pins_are_neither_swapped_nor_used_unawares() {
    let flash =
        "tx = \"3\"\n[flash]\ncs = 16\nclock = 15\ndata_out = 14\ndata_in = 17\nsize_kib = 4096";
    let with_flash = |edits: &[(&str, &str)]| edited(&[&[("tx = \"3\"", flash)], edits].concat());
    assert!(with_flash(&[]).unwrap().reads_flash());
    let swapped = with_flash(&[("out = 14", "out = 17"), ("in = 17", "in = 14")]).unwrap_err();
    assert!(swapped.starts_with("line 14: data_out and data_in are swapped"), "{swapped}");

    let (on_flash, bridged) = (("\"4\"", "17"), ("12\n", "12\nbridge = 'ft2232h'\n"));
    assert!(edited(&[on_flash]).unwrap_err().contains("wired to the configuration flash"));
    assert!(edited(&[on_flash, ("12\n", "12\nhas_flash = false\n")]).is_ok());
    assert!(with_flash(&[on_flash, bridged]).unwrap_err().contains("shared_with_uart"));
    let aware = with_flash(&[on_flash, bridged, ("4096", "4096\nshared_with_uart = true")]);
    for shared in [aware, with_flash(&[on_flash])].map(Result::unwrap) {
        assert!(shared.uart_shares_flash && !shared.reads_flash());
    }

    for (offset, is_taken) in [(0x28000, true), (0x28100, false), (4 << 20, false)] {
        let board = with_flash(&[("4096", &format!("4096\noffset = {offset}"))]);
        assert_eq!(board.ok().map(|board| board.flash_offset()), is_taken.then_some(offset));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (old, new, expected) in [
        ("version = 1", "version = 2\nnew = 1", "line 1: this release reads only version 1"),
        ("my-board", "../up", "line 2: a name is"),
        ("up5k", "ecp5", "line 3: there is no FPGA `ecp5`"),
        ("sg48", "tq144", "line 4: up5k has no package `tq144`; it has sg48, uwg30"),
        ("mhz = 12", "mhz = 5", "line 5: up5k needs a clock of 36 MHz, but the PLL takes 10 to"),
        ("mhz = 12", "mhz = nan", "line 5: a clock is from 1"),
        ("12\n", "12\nclock_mhz = 200", "line 6: no image closes timing"),
        (
            "12\n",
            "12\nclock_mhz = 14",
            "line 6: the PLL cannot make this clock; the nearest clock is 12",
        ),
        ("12\n", "12\nbaud = 5_000_000", "line 6: my-board cannot make 5000000 baud"),
        ("12\n", "12\nosc = 1", "line 6: unknown field `osc`"),
        ("12\n", "12\nbridge = 'ch340'", "line 6: unknown variant `ch340`"),
        ("12\n", "12\npcf = 'b.pcf'", "line 6: no such file"),
        ("12\n", "12\nleds = ['11']", "line 6: invalid type: string \"11\", expected a table such"),
        ("12\n", "12\nleds = [{ pin = 39, active = 'high' }]", "line 6: this pin can only sink"),
        ("12\n", "12\nbuttons = [{ pin = 4, active = 'low' }]", "line 6: pin 4 cannot be both rx"),
        (
            "12\n",
            "12\npcf = 'a.pcf'\nleds = [{ pin = 'BROKEN', active = 'low' }]",
            "line 7: the sg48 package has no I/O pin `8`, from line 7 of the .pcf",
        ),
        (
            "\"35\"\nrx = \"4\"",
            "20\nrx = 35",
            "line 5: up5k needs a clock of 36 MHz, but an input on pin 35",
        ),
        ("rx = \"4\"", "rx = \"99\"", "line 9: the sg48 package has no I/O pin `99`"),
        (
            "12\n",
            "12\nhold = [{ pin = 3, level = 'low' }]",
            "line 6: pin 3 cannot be both tx and held",
        ),
        ("12\n", "12\nprogrammer = { write = 'prog {file}' }", "line 6: invalid type: string"),
        ("12\n", "12\nprogrammer = { write = ['prog'] }", "line 6: a command is a program and"),
        (
            "12\n",
            "12\nprogrammer = { write = ['p', '{file}', '{size}'] }",
            "line 6: `{size}` is none",
        ),
        ("rx = \"4\"", "rx = J4", "line 9: "),
        ("tx = \"3\"", "tx = \"4\"", "line 10: pin 4 cannot be both rx and tx"),
        ("tx = \"3\"", "", "line 7: there is no pin for tx"),
        ("tx =", "txd =", "line 10: unknown field `txd`"),
    ] {
        let error = edited(&[(old, new)]).unwrap_err();
        assert!(error.starts_with(expected), "{new}: {error}");
    }
}
