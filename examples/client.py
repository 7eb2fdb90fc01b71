#!/usr/bin/env python3
"""A Permafrost host written from docs/reference/protocol.md, with the standard library alone.

It resets the cube in the chip's register, turns it, and asks for a shortest solution:

    python3 examples/client.py /dev/ttyUSB1 "R U2 F'"
"""

import argparse
import itertools
import os
import select
import struct
import sys
import termios
import time
import tty
import zlib
from collections.abc import Iterator

FLAG, ESCAPE = b"\x7e", b"\x7d"
IDENTIFY, SOLVE_REGISTER, TURN, RESET = 0x00, 0x11, 0x12, 0x14
DONE, BUSY = 0, 1
FACES, AMOUNTS = "URF", ("", "2", "'")
CODES = {
    face + amount: first + step
    for face, first in (("F", 5), ("R", 9), ("U", 13))
    for step, amount in enumerate(AMOUNTS)
}
ATTEMPTS, SILENCE_SECONDS = 5, 0.5


class Link:
    """A session with one chip, one request at a time."""

    def __init__(self, path: str) -> None:
        self.port = os.open(path, os.O_RDWR | os.O_NOCTTY)
        tty.setraw(self.port)
        settings = termios.tcgetattr(self.port)
        settings[tty.ISPEED] = settings[tty.OSPEED] = termios.B3000000
        termios.tcsetattr(self.port, termios.TCSANOW, settings)
        self.sequence = 0
        nonce = os.urandom(4)
        while not self.ask(IDENTIFY, nonce).startswith(nonce):
            pass  # That reply was for an earlier host.

    def ask(self, opcode: int, payload: bytes = b"") -> bytes:
        """Return the payload of the reply, waiting for a busy engine."""
        while True:
            status, answer = self.exchange(opcode, payload)
            if status == DONE:
                return answer
            if status != BUSY:
                raise OSError(f"request {opcode:#04x} got status {status}")
            time.sleep(0.1)

    def exchange(self, opcode: int, payload: bytes) -> tuple[int, bytes]:
        """Send a request under one sequence number until it is answered."""
        self.sequence = (self.sequence + 1) % 256
        body = bytes([len(payload), self.sequence, opcode]) + payload
        body += struct.pack("<I", zlib.crc32(body))
        escaped = body.replace(ESCAPE, b"\x7d\x5d").replace(FLAG, b"\x7d\x5e")
        for _ in range(ATTEMPTS):
            os.write(self.port, FLAG + escaped + FLAG)
            for frame in self.frames():
                if is_intact(frame) and frame[0] == self.sequence:
                    return frame[-6], frame[1:-10]
        raise TimeoutError("the board does not answer")

    def frames(self) -> Iterator[bytes]:
        """Yield frames until the line falls silent."""
        pending = b""
        while select.select([self.port], [], [], SILENCE_SECONDS)[0]:
            if not (received := os.read(self.port, 4096)):
                raise OSError("the port has gone")
            *complete, pending = (pending + received).split(FLAG)
            for frame in complete:
                data = frame.replace(2 * ESCAPE, b"")
                yield data.replace(b"\x7d\x5e", FLAG).replace(b"\x7d\x5d", ESCAPE)


def is_intact(frame: bytes) -> bool:
    """Check a reply's length and CRC."""
    return (
        len(frame) >= 11
        and frame[-5] == (len(frame) - 5) % 256
        and frame[-4:] == struct.pack("<I", zlib.crc32(frame[:-4]))
    )


def decode(word: int) -> str:
    """Spell out the turns in an answer."""
    if word == 0:
        return ""
    if word < 9:
        raise OSError(f"the chip found no solution (code {word})")
    digits: list[int] = []
    while word >= 18:
        word, digit = divmod(word, 6)
        digits.insert(0, digit)
    face, amount = divmod(word - 9, 3)
    faces = itertools.accumulate(digits, lambda f, d: (f + 1 + d % 2) % 3, initial=face)
    amounts = [amount, *(digit // 2 for digit in digits)]
    return " ".join(FACES[f] + AMOUNTS[a] for f, a in zip(faces, amounts, strict=True))


def main() -> None:
    """Scramble the chip's cube, and print its solution."""
    parser = argparse.ArgumentParser(description="Solve a scramble on a board.")
    parser.add_argument("port")
    parser.add_argument("scramble", help="turns of U, R and F")
    args = parser.parse_args()
    turns = args.scramble.split()
    if len(turns) > 255 or not CODES.keys() >= set(turns):
        parser.error(f"a scramble is up to 255 of {' '.join(CODES)}")
    try:
        link = Link(args.port)
        link.ask(RESET)
        link.ask(TURN, bytes(CODES[turn] for turn in turns))
        print(decode(int.from_bytes(link.ask(SOLVE_REGISTER), "little")))
    except (OSError, termios.error) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
