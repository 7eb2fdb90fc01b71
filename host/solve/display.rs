//! Showing a cube's answer: as pictures, and in Twizzle.

use permafrost_puzzles::cube2::Face;

use super::Search;
use crate::{Error, Watch};

/// The largest cube that Twizzle lists, and the longest address that servers commonly take.
const MOST_LAYERS: usize = 7;
const LONGEST_LINK: usize = 8000;

impl Search {
    /// The stickers of the cube that `text` gives, and then after each of `moves`. They are in
    /// URFDLB order, each as the face that has its colour on a cube with white up and green in front.
    pub fn pictures(&self, text: &str, moves: &str) -> Result<Vec<Vec<Face>>, Error> {
        Ok(self.puzzle().0.pictures(text, self.options.order, moves)?)
    }

    /// The address at which Twizzle plays `moves`, this search's answer to the cube that `text`
    /// gives. Other puzzles have none.
    ///
    /// ```
    /// use permafrost::solve::{Options, Search};
    ///
    /// let search = Search::new(&"3x3x3".parse()?, Options::default())?;
    /// let link = search.twizzle("R U", "U' R'", &permafrost::Watch::default()).unwrap();
    /// assert!(link.ends_with("?puzzle=3x3x3&setup-alg=R+U&alg=U%27+R%27"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn twizzle(&self, text: &str, moves: &str, watch: &Watch) -> Option<String> {
        let cube = &self.puzzle().0;
        let n = cube.cube_size().filter(|&size| size <= MOST_LAYERS)?;
        // Twizzle takes no stickers, so they become the inverse of a way home.
        let setup = cube.scramble_in(text).or_else(|| match cube.is_aimed() {
            false => cube.undoing(moves).ok(),
            true => {
                let home = Search::new(&cube.name().parse().ok()?, Default::default()).ok()?;
                cube.undoing(home.answer(&self.state(text).ok()?, watch).ok()?.best.moves()).ok()
            }
        })?;
        let [setup, alg] = [&setup, moves].map(|alg| alg.replace(' ', "+").replace('\'', "%27"));
        let query = format!("puzzle={n}x{n}x{n}&setup-alg={setup}&alg={alg}");
        (query.len() <= LONGEST_LINK).then(|| format!("https://alpha.twizzle.net/edit/?{query}"))
    }
}
