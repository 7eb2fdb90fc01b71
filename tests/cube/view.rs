//! What `move` shows of any puzzle. The expected nets are worked out from the turns' definitions.

use serde_json::json;

use crate::support::{record, run};

fn stickers(arguments: &[&str]) -> String {
    let shown = record(&[&["move", "--device", "cpu"], arguments].concat());
    shown["stickers"].as_str().unwrap().to_owned()
}

#[test]
fn a_cube_is_a_net_that_reads_back() {
    assert_eq!(stickers(&["3x3x3", "R"]), "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB");
    let text = run(&["move", "4x4x4", "R U", "--device", "cpu"]).stdout;
    let net = text.strip_suffix("not solved (cpu)\n").unwrap();
    let cube: permafrost::Puzzle = "4x4x4".parse().unwrap();
    assert!(cube.after(&cube.state(net).unwrap(), "U' R'").unwrap().is_solved());
}

#[test]
fn stickers_that_the_goal_leaves_out_are_blank() {
    let shown = stickers(&["3x3x3", "F2", "--goal", "cross"]);
    assert_eq!((&shown[7..8], &shown[19..20], &shown[28..29]), ("D", "F", "?"), "{shown}");
}

/// U takes the top of F to L. R takes F's right corner to R, and D's to F.
#[test]
fn a_pyraminx_is_four_triangles() {
    assert_eq!(
        stickers(&["pyraminx", "U"]),
        ["LLFFFLLFL", "RRRRFFFFF", "LLLRRLRRR", "DDDDDDDDD"].concat()
    );
    let expected = [
        " L  L  L  L  L     F     R  R  R  R  R",
        "    L  L  L     F  F  D     F  F  F",
        "       L     F  F  D  D  D     F",
    ];
    let text = run(&["move", "pyraminx", "R", "--device", "cpu"]).stdout;
    assert!(text.lines().take(3).eq(expected), "{text}");
}

/// R turns the half round DRB, so R's centre goes to B, B's to D, and D's to R.
#[test]
fn a_skewb_has_five_stickers_on_each_face() {
    let faces = ["UFUUU", "RDDDD", "FFFFL", "DBBBB", "LLLUL", "RBRRR"];
    assert_eq!(stickers(&["skewb", "R"]), faces.concat());
}

#[test]
fn a_definition_shows_its_sets_as_the_chip_reports_them() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/sim/src/testbench/sample.tws");
    let expected = json!({"RIM": {"pieces": [1, 2, 3, 1, 4, 5], "twists": [2, 0, null, 1, 0, 0]}});
    for device in ["cpu", "sim"] {
        let shown = record(&["move", sample, "A", "--device", device]);
        assert_eq!((&shown["sets"], &shown["device"]), (&expected, &json!(device)));
    }
    let text = run(&["move", sample, "A", "--device", "cpu"]).stdout;
    assert!(text.starts_with("RIM\n  piece 1 2 3 1 4 5\n  twist 2 0 ? 1 0 0\n"), "{text}");
}
