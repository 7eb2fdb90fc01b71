//! Pattern tables: lower bounds for IDA*.
