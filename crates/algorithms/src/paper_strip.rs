//! Two players in turn paint two adjacent white squares of a strip; who cannot move loses.

/// Squares that a move paints.
const PAINTED: usize = 2;

/// The Sprague–Grundy values of all strips, held as a start and one certified period.
#[derive(Clone, Debug)]
pub struct Strips {
    /// Values of the strips shorter than `start + period`.
    values: Vec<u8>,
    start: usize,
    period: usize,
}

impl Strips {
    /// Computes values until they prove their own period.
    ///
    /// ```
    /// let strips = algorithms::paper_strip::Strips::solve();
    /// assert_eq!(strips.winning_up_to(50), 40);
    /// ```
    pub fn solve() -> Strips {
        /// Values computed between attempts.
        const STEP: usize = 16;

        let mut values = Vec::new();
        loop {
            extend_grundy(&mut values, STEP);
            if let Some((start, period)) = certified_period(&values) {
                values.truncate(start + period);
                return Strips {
                    values,
                    start,
                    period,
                };
            }
        }
    }

    /// How many of the lengths from 1 to `limit` the first player wins. O(1) in `limit`.
    ///
    /// ```
    /// // The first player wins on 2, 3 and 4 squares, and loses on 1 and 5.
    /// assert_eq!(algorithms::paper_strip::Strips::solve().winning_up_to(5), 3);
    /// ```
    pub fn winning_up_to(&self, limit: u64) -> u64 {
        let periods = limit.saturating_sub(self.start as u64) / self.period as u64;
        let rest = (limit - periods * self.period as u64) as usize;
        count_wins(&self.values[..=rest]) + periods * count_wins(&self.values[self.start..])
    }
}

/// Appends the values of the next `count` lengths. A move leaves two strips, whose values combine
/// by xor, and a strip's value is the least that no move reaches. O(n) each.
pub(crate) fn extend_grundy(values: &mut Vec<u8>, count: usize) {
    for _ in 0..count {
        let parts = &values[..(values.len() + 1).saturating_sub(PAINTED)];
        let splits = parts
            .iter()
            .zip(parts.iter().rev())
            .take(parts.len() / 2 + 1);
        let reached = splits.fold(0_u64, |reached, (left, right)| {
            reached | 1 << (left ^ right)
        });
        values.push(reached.trailing_ones() as u8);
    }
}

pub(crate) fn count_wins(values: &[u8]) -> u64 {
    values.iter().filter(|&&value| value != 0).count() as u64
}

/// The start and length of a period that the Guy–Smith theorem proves to last for ever: it does if
/// G(n + period) = G(n) for all n with start ≤ n < 2·start + period + `PAINTED`.
fn certified_period(values: &[u8]) -> Option<(usize, usize)> {
    (1..values.len() / 2).find_map(|period| {
        let compared = values.len() - period;
        let mismatch = (0..compared).rfind(|&n| values[n] != values[n + period]);
        let start = mismatch.map_or(0, |n| n + 1);
        Some((start, period)).filter(|_| 2 * start + period + PAINTED <= compared)
    })
}
