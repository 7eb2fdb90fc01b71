//! From Verilog to a flashed board.
