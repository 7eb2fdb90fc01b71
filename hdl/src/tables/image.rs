//! An engine's tables, and the bytes that carry them to the chip.

use std::fmt;

use crc::{CRC_32_BZIP2, Crc};

use crate::SPRAM_WORDS;
use crate::protocol::tables::ROW_BYTES;

/// An engine reads this many words at once, each from a bank of its own.
pub const BANKS: usize = 4;

/// How far the tables are from the start of the bitstream: the first 4 KiB sector past a UP5K's. The
/// largest tables then end within 256 KiB.
pub const FLASH_OFFSET: usize = 0x1_a000;

/// The last row of an image. Its last byte is the format's version.
const TRAILER: &[u8; ROW_BYTES] = b"PFTABLE\x01";

/// The words of each bank.
#[derive(Clone, PartialEq, Eq)]
pub struct Tables {
    banks: [Vec<u16>; BANKS],
}

impl Tables {
    /// Takes up to [`SPRAM_WORDS`] words for each bank.
    pub fn new(banks: [Vec<u16>; BANKS]) -> Tables {
        assert!(banks.iter().all(|bank| bank.len() <= SPRAM_WORDS));
        Tables { banks }
    }

    /// The words, as they were given.
    pub fn banks(&self) -> &[Vec<u16>; BANKS] {
        &self.banks
    }

    /// The length of the longest bank.
    pub(super) fn rows(&self) -> usize {
        self.banks.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// The length of [`Tables::image`].
    pub fn image_bytes(&self) -> usize {
        (self.rows() + 1) * ROW_BYTES
    }

    fn word(&self, bank: usize, row: usize) -> u16 {
        self.banks[bank].get(row).copied().unwrap_or(0)
    }

    /// What the flash holds, or a host sends: a word of each bank for each row, then the trailer.
    pub fn image(&self) -> Vec<u8> {
        let row = |row| (0..BANKS).flat_map(move |bank| self.word(bank, row).to_be_bytes());
        (0..self.rows()).flat_map(row).chain(*TRAILER).collect()
    }

    /// The image's CRC, highest bit first as a flash sends it. The gateware accepts no other.
    pub fn checksum(&self) -> u32 {
        Crc::<u32>::new(&CRC_32_BZIP2).checksum(&self.image())
    }

    /// What the SPRAMs hold once they are loaded, one after another.
    pub fn spram(&self) -> Vec<u16> {
        (0..BANKS * SPRAM_WORDS).map(|at| self.word(at / SPRAM_WORDS, at % SPRAM_WORDS)).collect()
    }

    /// The whole contents of a flash: `bitstream`, erased bytes, and the image.
    pub fn after(&self, bitstream: &[u8]) -> Vec<u8> {
        [bitstream, &vec![0xff; FLASH_OFFSET - bitstream.len()], &self.image()].concat()
    }
}

impl fmt::Debug for Tables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tables({:08x})", self.checksum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_rows_of_big_endian_words_and_a_version() {
        let tables = Tables::new([vec![0x0102, 0x0304], vec![0x0506], vec![], vec![0x0708]]);
        let image = b"\x01\x02\x05\x06\0\0\x07\x08\x03\x04\0\0\0\0\0\0PFTABLE\x01";
        assert_eq!(tables.image(), image);
        let flash = tables.after(b"bits");
        assert_eq!((&flash[..5], &flash[0x1_a000..]), (&b"bits\xff"[..], &image[..]));
    }
}
