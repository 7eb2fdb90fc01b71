//! A state's solutions, one after another.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use super::options::MOST_SOLUTIONS;
use super::problem::failed_replay;
use super::strategy::Strategy;
use super::{Answer, Options, Search, Sequence, Start};
use crate::{Error, Watch};

/// A search that cannot be resumed is run again for a list so many times as long.
const GROWTH: usize = 16;

type Solutions<'a> = Box<dyn Iterator<Item = Result<Sequence, Error>> + Send + 'a>;

impl Search {
    /// Distinct short solutions from the CPU, found as they are asked for. The first is what a plain
    /// search gives, and the rest are about as short, in no promised order. The options' time
    /// limit covers them all. If it or `watch` stops the search, the last item is the error.
    ///
    /// ```
    /// use permafrost::{Watch, solve::{Options, Search}};
    ///
    /// let search = Search::new(&"skewb".parse()?, Options::default())?;
    /// let start = search.state("R U L'")?;
    /// for solution in search.solutions(&start, &Watch::default())?.take(3) {
    ///     println!("{}", solution?);
    /// }
    /// # Ok::<(), permafrost::Error>(())
    /// ```
    pub fn solutions<'a>(
        &'a self,
        start: &'a Start,
        watch: &Watch,
    ) -> Result<Solutions<'a>, Error> {
        let Options { time_limit, solutions, .. } = self.options();
        let watch = watch.within(*time_limit);
        let all: Solutions = match &*self.strategy {
            Strategy::Robot(planning) => planning.search.solutions(start, &watch)?,
            Strategy::TwoPhase(two_phase) if !two_phase.has_other_moves => {
                Box::new(two_phase.solutions(start, &watch)?.map(move |solution| {
                    let answer = Answer::of(solution?, Vec::new(), false);
                    Ok(self.problem.replayed(start, answer, failed_replay)?.best)
                }))
            }
            _ => self.longer_and_longer_lists(start, watch)?,
        };
        Ok(Box::new(all.take(solutions.map_or(usize::MAX, usize::from))))
    }

    fn longer_and_longer_lists<'a>(
        &'a self,
        start: &'a Start,
        watch: Watch,
    ) -> Result<Solutions<'a>, Error> {
        let first = self.answer(start, &watch)?;
        let (mut count, mut seen) = (Some(GROWTH), HashSet::new());
        let later = std::iter::from_fn(move || {
            let wanted = count.take().filter(|_| self.options().slack.is_none())?;
            let options =
                Options { solutions: NonZeroUsize::new(wanted), ..self.options().clone() };
            let list = (watch.check().map_err(Error::from))
                .and_then(|()| Search::new(self.puzzle(), options)?.answer(start, &watch));
            let may_go_on = |list: &Answer| list.incomplete || list.others.len() + 1 == wanted;
            if wanted < MOST_SOLUTIONS && list.as_ref().is_ok_and(may_go_on) {
                count = Some(MOST_SOLUTIONS.min(GROWTH * wanted));
            }
            Some(list)
        });
        let listed = std::iter::once(Ok(first)).chain(later).flat_map(move |list| match list {
            Ok(list) => {
                let new = list.solutions().filter(|it| seen.insert(it.moves().to_owned()));
                new.cloned().map(Ok).collect()
            }
            Err(error) => vec![Err(error)],
        });
        Ok(Box::new(listed))
    }
}
