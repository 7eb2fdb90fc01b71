//! Sending an engine its tables, where it could not load them from the flash.

use permafrost_hdl::protocol::tables::{self as wire, NUMBER_BYTES, ROW_BYTES};
use permafrost_hdl::protocol::{Opcode, Reply, Status};

use super::chip::malformed;
use super::{Chip, Error};

/// Rows that are sent before the chip is asked how far it is. All after a lost one go again.
const WINDOW_ROWS: usize = 1024;
/// An earlier host may have left the start of other tables, which spoils one attempt.
const ATTEMPTS: usize = 2;

impl Chip {
    /// Makes sure that the engine with this number has its tables. `image` makes the table image,
    /// and is called only if the chip lacks it. A [`Solver`](crate::Solver) does this by itself.
    pub fn provide_tables(
        &mut self,
        engine: u8,
        image: impl FnOnce() -> Result<Vec<u8>, Error>,
    ) -> Result<(), Error> {
        if engine >= 16 {
            return Err(Error::bad_input("an engine's number is at most 15"));
        }
        let (opcode, watch) = (wire::opcode(engine), self.watch().clone());
        let Some(mut wanted) = wanted_row(&self.query(opcode, &[])?)? else {
            return Ok(());
        };
        if let Ok(source) = self.source_of(opcode)
            && source.flash_failed()
        {
            watch.notice(format!("sending the chip its tables, which are {source}"));
        }
        let task = watch.task("sending the chip its tables");
        let image = image()?;
        let rows = Vec::from_iter(image.chunks(ROW_BYTES).enumerate());
        let mut refusals = 0;
        while refusals < ATTEMPTS && wanted < rows.len() {
            watch.check()?;
            task.progress(wanted as u64, rows.len() as u64);
            let window = &rows[wanted..rows.len().min(wanted + WINDOW_ROWS)];
            self.send_rows(opcode, window)?;
            match wanted_row(&self.query(opcode, &[])?)? {
                None => return Ok(()),
                Some(next) => {
                    refusals += usize::from(next <= wanted);
                    wanted = next;
                }
            }
        }
        Err(Error::Refused(
            "it rejects this release's tables; run `permafrost flash` to give it a new image"
                .into(),
        ))
    }

    fn send_rows(&mut self, opcode: Opcode, rows: &[(usize, &[u8])]) -> Result<(), Error> {
        let encode = |&(row, bytes): &(usize, &[u8]), payload: &mut Vec<u8>| {
            if payload.len() == NUMBER_BYTES {
                *payload = wire::encode_rows(row, &[]);
            }
            payload.extend(bytes);
        };
        self.batch((opcode, &[0; NUMBER_BYTES]), (rows, ROW_BYTES), encode, |_, _| Ok(()))
    }
}

/// The row that the chip wants next, unless it has its tables.
fn wanted_row(reply: &Reply) -> Result<Option<usize>, Error> {
    match reply.status {
        Some(Status::Done) => Ok(None),
        _ => wire::decode_wanted(&reply.payload).map(Some).ok_or_else(|| malformed(reply)),
    }
}
