//! Showing a cube's answer: as pictures, and in Twizzle.

use permafrost_puzzles::cube2::Face;

use super::{Options, Search, Sequence, Start};
use crate::{Error, Watch};

/// The largest cube that Twizzle lists, and the longest address that servers commonly take.
const MOST_LAYERS: usize = 7;
const LONGEST_LINK: usize = 8000;

impl Search {
    /// The stickers of a cube, and then after each of `moves`. They are in URFDLB order, each as
    /// the face that has its colour on a cube with white up and green in front.
    pub fn pictures(&self, start: &Start, moves: &str) -> Result<Vec<Vec<Face>>, Error> {
        let cube = self.puzzle();
        Ok(cube.0.pictures(&start.state(cube), start.scheme(cube), moves)?)
    }

    /// The address at which Twizzle plays this search's `solution` of the cube that `text` gives.
    /// Other puzzles have none.
    ///
    /// ```
    /// use permafrost::solve::{Options, Search};
    /// use permafrost::{Device, Settings, Solver, Watch};
    ///
    /// let mut search = Search::new(&"2x2x2".parse()?, Options::default())?;
    /// let start = search.state("R U")?;
    /// let found = Solver::new(Settings::new(Device::Cpu)).solve(&mut search, start)?;
    /// let link = search.twizzle("R U", &found.solution.best, &Watch::default()).unwrap();
    /// assert!(link.ends_with("?puzzle=2x2x2&setup-alg=R+U&alg=U%27+R%27"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn twizzle(&self, text: &str, solution: &Sequence, watch: &Watch) -> Option<String> {
        let (cube, Options { goal, to, .. }) = (&self.puzzle().0, self.options());
        let n = cube.cube_size().filter(|&size| size <= MOST_LAYERS)?;
        // Twizzle takes no stickers, so they become the inverse of a way home.
        let setup = cube.scramble_in(text).or_else(|| match goal.is_some() || to.is_some() {
            false => cube.undoing(solution.moves()).ok(),
            true => {
                let home = Search::new(&cube.name().parse().ok()?, Options::default()).ok()?;
                cube.undoing(home.answer(&self.state(text).ok()?, watch).ok()?.best.moves()).ok()
            }
        })?;
        let alg = format!("{} {}", solution.moves(), solution.rotation());
        let [setup, alg] = [&setup, alg.trim()].map(|it| it.replace(' ', "+").replace('\'', "%27"));
        let query = format!("puzzle={n}x{n}x{n}&setup-alg={setup}&alg={alg}");
        (query.len() <= LONGEST_LINK).then(|| format!("https://alpha.twizzle.net/edit/?{query}"))
    }
}
