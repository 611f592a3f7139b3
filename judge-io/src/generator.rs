//! Random choices for the generators of `judge stress` (feature `generator`).
//!
//! Every choice is recorded as a number, where smaller means simpler. To shrink a failing input,
//! the judge runs the generator again on fewer and smaller numbers. What comes out is still the
//! generator's own work, so it is a valid input.
//!
//! ```
//! use judge_io::generator::Choices;
//!
//! let mut choose = Choices::random(7, 100); // in a generator: Choices::from_args()
//! let row = choose.list(1..=50, |choose| choose.int(-1000..=1000));
//! assert!((1..=50).contains(&row.len()));
//!
//! let mut again = Choices::replay(choose.made().to_vec());
//! assert_eq!(again.list(1..=50, |choose| choose.int(-1000..=1000)), row);
//! ```

use std::convert::TryFrom;
use std::ops::RangeInclusive;
use std::{env, fs};

use crate::fail;

/// A loop that draws until it likes the result would never end once a replay has run out.
const MAX_OVERRUN: usize = 1 << 20;

/// The size that `judge stress --max` passes.
const MAX_SIZE: u64 = 1_000_000_000;

/// The source of all that a generator decides.
pub struct Choices {
    source: Source,
    made: Vec<u64>,
    /// The file that gets `made` in the end.
    record: Option<String>,
}

enum Source {
    Random(Dice),
    Replay(Vec<u64>),
}

impl Choices {
    /// Obeys the program's arguments: `[SEED [SIZE [RECORD]]]`, or `--replay RECORD`.
    pub fn from_args() -> Self {
        let args: Vec<String> = env::args().skip(1).collect();
        let number = |word: &str| {
            let parsed = word.parse::<u64>();
            parsed.unwrap_or_else(|_| fail(format!("expected a number, found {:?}", word)))
        };
        let (mut choices, record) = match args.as_slice() {
            [flag, record] if flag == "--replay" => {
                let text = fs::read_to_string(record).unwrap_or_else(|error| fail(error));
                (
                    Self::replay(text.split_whitespace().map(number).collect()),
                    Some(record),
                )
            }
            _ => {
                let arg = |at: usize, default| args.get(at).map_or(default, |word| number(word));
                (Self::random(arg(0, 0), arg(1, 10)), args.get(2))
            }
        };
        choices.record = record.cloned();
        choices
    }

    /// Seeded choices, in which no count is more than `size` above its least.
    pub fn random(seed: u64, size: u64) -> Self {
        Self::new(Source::Random(Dice::new(seed, size)))
    }

    /// Takes any numbers as its choices: one that is too large counts as the largest allowed, and
    /// after the last come the simplest ones.
    pub fn replay(choices: Vec<u64>) -> Self {
        Self::new(Source::Replay(choices))
    }

    fn new(source: Source) -> Self {
        Self {
            source,
            made: Vec::new(),
            record: None,
        }
    }

    /// Whether `judge stress --max` asks for one of the largest inputs. Every [`size`](Self::size)
    /// and [`list`](Self::list) then takes the end of its range, and no reference has to answer.
    ///
    /// ```
    /// let mut choose = judge_io::generator::Choices::random(7, 1_000_000_000);
    /// let longest = if choose.is_max() { 200_000 } else { 10 };
    /// assert_eq!(choose.size(1..=longest), 200_000);
    /// ```
    pub fn is_max(&self) -> bool {
        matches!(&self.source, Source::Random(dice) if dice.size >= MAX_SIZE)
    }

    /// The choices so far, from which [`replay`](Self::replay) gives the same results.
    pub fn made(&self) -> &[u64] {
        &self.made
    }

    /// An integer of up to 64 bits, which shrinks towards zero. Some runs favour small values,
    /// and others the ends of the range.
    #[track_caller]
    pub fn int<T: Copy + TryFrom<i128>>(&mut self, range: RangeInclusive<T>) -> T
    where
        i128: TryFrom<T>,
    {
        let most = i128::from(u64::MAX);
        let wide = |end: T| {
            i128::try_from(end)
                .ok()
                .filter(|end| (-most..=most).contains(end))
        };
        let (low, high) = match (wide(*range.start()), wide(*range.end())) {
            (Some(low), Some(high)) if low <= high => (low, high),
            _ => panic!("`int` needs a range that is not empty and fits 64 bits"),
        };
        let origin = 0.max(low).min(high);
        let goes_down = origin > low && (origin == high || self.choose(1, Dice::value) == 1);
        let value = if goes_down {
            origin - i128::from(self.choose((origin - low) as u64, Dice::value))
        } else {
            origin + i128::from(self.choose((high - origin) as u64, Dice::value))
        };
        T::try_from(value)
            .ok()
            .expect("it lies between two values of the type")
    }

    /// A length or a count: small in early runs, where a failure is easiest to read.
    #[track_caller]
    pub fn size(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.choose(span(&range), Dice::count) as usize
    }

    /// A list whose length is a [`size`](Self::size), and which shrinks by losing any items.
    #[track_caller]
    pub fn list<T>(
        &mut self,
        lengths: RangeInclusive<usize>,
        mut item: impl FnMut(&mut Self) -> T,
    ) -> Vec<T> {
        let span = span(&lengths);
        let planned = match &mut self.source {
            Source::Random(dice) => lengths.start() + dice.count(span) as usize,
            Source::Replay(_) => *lengths.end(),
        };
        let mut items = Vec::new();
        // A 0 comes before each item and a 1 after the last. So cutting out an item's choices
        // removes it, and zeroing them simplifies it.
        loop {
            let is_told_to_end = match &self.source {
                Source::Random(_) => false,
                Source::Replay(given) => given.get(self.made.len()) != Some(&0),
            };
            let ends = items.len() == planned || is_told_to_end && items.len() >= *lengths.start();
            self.note(ends.into());
            if ends {
                return items;
            }
            items.push(item(self));
        }
    }

    /// One of the options, which shrinks towards the first.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "`pick` needs an option");
        options[self.choose(options.len() as u64 - 1, Dice::value) as usize].clone()
    }

    /// Puts the items in a random order, which shrinks towards their present one.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for at in 1..items.len() {
            items.swap(at, at - self.choose(at as u64, Dice::value) as usize);
        }
    }

    fn choose(&mut self, max: u64, roll: impl FnOnce(&mut Dice, u64) -> u64) -> u64 {
        let at = self.made.len();
        let choice = match &mut self.source {
            Source::Random(dice) => roll(dice, max),
            Source::Replay(given) => given.get(at).map_or(0, |&choice| choice.min(max)),
        };
        self.note(choice);
        choice
    }

    fn note(&mut self, choice: u64) {
        if let Source::Replay(given) = &self.source {
            let has_run_out = self.made.len() > given.len() + MAX_OVERRUN;
            assert!(!has_run_out, "the replayed choices ran out");
        }
        self.made.push(choice);
    }
}

impl Drop for Choices {
    fn drop(&mut self) {
        if let Some(record) = self.record.as_ref().filter(|_| !std::thread::panicking()) {
            let lines: String = self
                .made
                .iter()
                .map(|choice| choice.to_string() + "\n")
                .collect();
            fs::write(record, lines).unwrap_or_else(|error| fail(error));
        }
    }
}

#[track_caller]
fn span(lengths: &RangeInclusive<usize>) -> u64 {
    let span = lengths.end().checked_sub(*lengths.start());
    span.expect("the range of lengths is empty") as u64
}

/// One run's random numbers. Uniform values alone would rarely tie or reach a bound, so each run
/// has a taste of its own.
struct Dice {
    state: u64,
    size: u64,
    taste: Taste,
}

#[derive(Clone, Copy)]
enum Taste {
    Uniform,
    Within(u64),
    NearTop(u64),
    NearEnds(u64),
}

impl Dice {
    fn new(seed: u64, size: u64) -> Self {
        let mut dice = Self {
            state: seed,
            size,
            taste: Taste::Uniform,
        };
        dice.taste = match dice.up_to(7) {
            0 | 1 => Taste::Within(2 << dice.up_to(3)),
            2 => Taste::Within(1 << dice.up_to(32)),
            3 => Taste::NearTop(dice.up_to(3)),
            4 => Taste::NearEnds(dice.up_to(3)),
            _ => Taste::Uniform,
        };
        dice
    }

    /// Uniform, by SplitMix64.
    fn up_to(&mut self, max: u64) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((u128::from(bits ^ (bits >> 31)) * (u128::from(max) + 1)) >> 64) as u64
    }

    fn value(&mut self, max: u64) -> u64 {
        // Now and then any value comes, so that a loop that waits for a new one ends.
        let taste = if self.up_to(63) == 0 {
            Taste::Uniform
        } else {
            self.taste
        };
        match taste {
            Taste::Uniform => self.up_to(max),
            Taste::NearEnds(reach) if self.up_to(1) == 0 => self.up_to(reach.min(max)),
            Taste::Within(reach) => self.up_to(reach.min(max)),
            Taste::NearTop(reach) | Taste::NearEnds(reach) => max - self.up_to(reach.min(max)),
        }
    }

    fn count(&mut self, max: u64) -> u64 {
        let max = max.min(self.size);
        if self.size >= MAX_SIZE || self.up_to(7) == 0 {
            max
        } else {
            self.up_to(max)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// Uses every kind of choice, and checks each against its bounds.
    fn generate(choose: &mut Choices) -> String {
        let rows = choose.list(1..=3, |choose| {
            choose.list(2..=4, |choose| choose.int(-5..=2))
        });
        assert!((1..=3).contains(&rows.len()));
        for row in &rows {
            assert!(
                (2..=4).contains(&row.len()) && row.iter().all(|value| (-5..=2).contains(value))
            );
        }
        let mut order: Vec<_> = (0..choose.size(3..=6)).collect();
        choose.shuffle(&mut order);
        assert!(
            (3..=6).contains(&order.len()) && (0..order.len()).all(|item| order.contains(&item))
        );
        let (negative, positive) = (choose.int(-9_i8..=-7), choose.int(7..=u64::MAX));
        assert!((-9..=-7).contains(&negative) && positive >= 7);
        format!(
            "{:?}",
            (rows, order, negative, positive, choose.pick(&['x', 'y']))
        )
    }

    #[test]
    fn any_numbers_give_a_valid_input_and_a_record_that_repeats_it() {
        for seed in 0..2000 {
            let mut dice = Dice::new(seed, 0);
            let junk = (0..seed % 60).map(|_| dice.value(u64::MAX)).collect();
            for choices in &mut [Choices::random(seed, seed % 9), Choices::replay(junk)] {
                let input = generate(choices);
                let mut again = Choices::replay(choices.made().to_vec());
                assert_eq!(generate(&mut again), input);
                assert_eq!(again.made(), choices.made());
            }
        }
    }

    #[test]
    fn no_choices_give_the_simplest_input() {
        assert_eq!(
            generate(&mut Choices::replay(Vec::new())),
            "([[0, 0]], [0, 1, 2], -7, 7, 'x')"
        );
    }

    #[test]
    fn zero_and_both_ends_of_a_wide_range_turn_up() {
        let draw = |seed| Choices::random(seed, 0).int(i64::MIN..=i64::MAX);
        let seen: BTreeSet<_> = (0..1000).map(draw).collect();
        assert!([i64::MIN, 0, i64::MAX]
            .iter()
            .all(|value| seen.contains(value)));
    }

    #[test]
    fn size_bounds_the_counts() {
        let seen: BTreeSet<_> = (0..200)
            .map(|seed| Choices::random(seed, 2).size(5..=100))
            .collect();
        assert_eq!(seen.into_iter().collect::<Vec<_>>(), [5, 6, 7]);
    }

    #[test]
    fn only_the_largest_size_makes_every_count_its_largest() {
        for seed in 0..50 {
            let mut choose = Choices::random(seed, MAX_SIZE);
            let rows = choose.list(0..=3, |choose| choose.size(2..=70));
            assert!(choose.is_max() && rows == [70; 3]);
        }
        assert!(!Choices::random(0, 1 << 20).is_max());
    }

    #[test]
    fn a_loop_that_cannot_end_on_a_replay_is_stopped() {
        let conditions: [fn(&mut Choices) -> bool; 2] = [
            |choose| choose.int(0..=1) == 0,
            |choose| choose.list(0..=1, |_| ()).is_empty(),
        ];
        for goes_on in &conditions {
            let endless = || {
                let mut choose = Choices::replay(Vec::new());
                while goes_on(&mut choose) {}
            };
            assert!(std::panic::catch_unwind(endless).is_err());
        }
    }
}
