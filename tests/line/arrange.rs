use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;
use serde_json::json;

use crate::support::{command, record, records, run};
use crate::words;

#[test]
fn each_choice_comes_with_its_remnant() {
    assert_eq!(
        records(&words("arrange 1 2 3 4 --take 2 --combinations --where a+b=5")),
        [
            json!({"chosen": [1, 4], "remnant": [2, 3], "device": "cpu"}),
            json!({"chosen": [2, 3], "remnant": [1, 4], "device": "cpu"}),
        ]
    );
    let listed = run(&words("arrange red,green blue --take 1 --device sim"));
    assert_eq!(listed.stdout, "red | green blue\ngreen | red blue\nblue | red green\n");
    assert!(listed.stderr.contains("on the CPU"));
}

#[test]
fn items_keep_their_exact_values() {
    let found = record(&words(
        "arrange -2 0.5 2/3 99999999999999999999 --take 2 --where -a*b=1 --where a<b",
    ));
    assert_eq!(found["chosen"], json!([-2, 0.5]));
    assert_eq!(found["remnant"], json!(["2/3", "99999999999999999999"]));
}

#[test]
fn pruning_finds_the_eight_magic_squares() {
    let sums = "a+b+c=15,d+e+f=15,a+d+g=15,b+e+h=15,a+e+i=15,c+e+g=15";
    let squares = run(&["arrange", "1 2 3 4 5 6 7 8 9", "--where", sums]).stdout;
    assert_eq!(squares.lines().count(), 8);
    assert!(squares.starts_with("2 7 6 9 5 1 4 3 8\n"));
}

#[test]
fn refusals_have_their_reason_and_exit_code() {
    for (arguments, code, reason) in [
        ("1 2 --where a=3", 1, "no arrangement"),
        ("0 1 --where a/0=a/0", 1, "no arrangement"),
        ("1 2 --take 3", 2, "there are 2"),
        ("1 2 --where a+=1", 2, "column 3"),
        ("1 2 --where c=1", 2, "takes 2"),
        ("1 two --where a=1", 2, "`two` is none"),
        ("9 99 --where a^a^a>b", 2, "at 9 99: a number overflows"),
    ] {
        run(&words(&format!("arrange {arguments}"))).assert_failure(code, reason);
    }
}

#[test]
fn endless_output_streams_and_stops_quietly_when_the_pipe_closes() {
    let mut endless = command();
    endless.args(["arrange", &(1..=30).join(" ")]);
    let piped = endless.stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
    assert_eq!(first.unwrap().unwrap(), (1..=30).join(" "));
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), &*ended.stderr), (Some(0), &b""[..]));
}
