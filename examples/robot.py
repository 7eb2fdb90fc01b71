#!/usr/bin/env python3
"""Pipes a robot's scans into Permafrost, and its actions out.

    python3 examples/robot.py flip-and-spin < scans.jsonl

For a real machine, replace `scans` with its camera and `perform` with its motors.
"""

import json
import subprocess
import sys
from collections.abc import Iterator


def scans() -> Iterator[list[list[int]]]:
    """Red, green and blue for each of the 54 stickers, in the order U R F D L B."""
    for line in sys.stdin:
        if line.strip():
            yield json.loads(line)["rgb"]


def perform(action: str) -> None:
    print(action)


def main(robot: str) -> None:
    command = ["permafrost", "solve", "3x3x3", "--file=-", "--json", "--robot", robot]
    pipe = subprocess.PIPE
    # One process serves every cube, so its tables are loaded once.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as solver:
        assert solver.stdin and solver.stdout
        for rgb in scans():
            print(json.dumps({"rgb": rgb}), file=solver.stdin, flush=True)
            answer = json.loads(solver.stdout.readline() or sys.exit(solver.wait()))
            if "error" in answer:
                print("scan again:", answer["error"], file=sys.stderr)
                continue
            for action in answer["actions"]:
                perform(action)


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "flip-and-spin")
