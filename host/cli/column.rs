//! `--column`, for every command that has `--file`.

use permafrost::input::Entries;

#[derive(clap::Args)]
pub struct Column {
    /// The column or JSON field that holds the puzzles: its name, or a number from 1
    #[arg(long, value_name = "NAME", requires = "file")]
    column: Option<String>,
}

impl Column {
    /// The entries, taken from the column that the user named.
    pub fn pick<T>(&self, entries: Entries<T>) -> Entries<T> {
        entries.column(self.column.as_deref())
    }
}
