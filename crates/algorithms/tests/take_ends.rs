//! Merging peaks against minimax.

use algorithms::reference::take_ends::minimax;
use algorithms::take_ends::{Game, Overflow, Scores};
use fastrand::Rng;
use itertools::{repeat_n, Itertools};

/// The fast method works on this many values at a time.
const BLOCK: usize = 1 << 14;

/// Tests share a game between rows, so that anything left over from one would spoil the next.
fn check(game: &mut Game, row: &[i64]) {
    assert_eq!(
        game.play(row.iter().copied()),
        Ok(minimax(row)),
        "{:?}",
        row
    );
}

const SHAPES: usize = 10;

fn shaped_row(rng: &mut Rng, shape: usize, length: usize) -> Vec<i64> {
    let (middle, period) = (rng.i64(0..=length as i64), rng.i64(2..700));
    let (noise, mut walk) = (rng.i64(0..3), 0);
    let value = |at: i64| match shape {
        0 => rng.i64(-1_000_000_000..=1_000_000_000),
        1 => rng.i64(-1..=noise - 1),
        2 => at + rng.i64(0..=noise),
        3 => rng.i64(0..=noise) - at,
        4 => (at - middle).abs() + rng.i64(0..=noise),
        5 => rng.i64(0..=noise) - (at - middle).abs(),
        6 => at % 2 * (at - middle) + rng.i64(0..=noise),
        7 => at % period,
        8 => (at % period - period / 2).abs() / 3,
        _ => {
            walk += rng.i64(-2..=2);
            walk
        }
    };
    (0..length as i64).map(value).collect()
}

#[test]
fn the_reference_gives_the_statements_answers() {
    for (row, first, second) in [
        ([10, 80, 90, 30], 110, 100),
        ([4, 5, 1, 3], 8, 5),
        ([0, -3, 5, 10], 10, 2),
    ] {
        assert_eq!(minimax(&row), Scores { first, second });
    }
}

#[test]
fn every_short_row_of_small_values() {
    let mut game = Game::default();
    for length in 0..=7 {
        for row in repeat_n(-1..=2, length).multi_cartesian_product() {
            check(&mut game, &row);
        }
    }
}

#[test]
fn rows_of_every_shape() {
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(1));
    for shape in (0..SHAPES).cycle().take(3000) {
        let length = rng.usize(..80);
        check(&mut game, &shaped_row(&mut rng, shape, length));
    }
}

#[test]
fn rows_of_the_statements_sizes() {
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(2));
    for shape in 0..SHAPES {
        check(&mut game, &shaped_row(&mut rng, shape, 3000 + shape));
    }
}

/// Replacing a value by a peak that merges into it does not change the lead.
#[test]
fn a_row_spread_over_several_blocks_keeps_its_lead() {
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(5));
    for shape in (0..SHAPES).cycle().take(50) {
        let row = shaped_row(&mut rng, shape, 300 + shape);
        let mut spread = Vec::new();
        for &value in &row {
            spread.push(value);
            for _ in 0..rng.usize(..BLOCK / 64) {
                let rise = rng.i64(0..9);
                let last = spread.pop().unwrap();
                spread.extend([last + rise, last + 2 * rise, last + rise]);
            }
        }
        let lead = |scores: Scores| scores.first - scores.second;
        assert_eq!(game.play(spread).map(lead), Ok(lead(minimax(&row))));
    }
}

/// Too long for minimax, but a row plays the same from either end, and its blocks then differ.
#[test]
fn long_rows_of_mixed_shapes_play_the_same_reversed() {
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(3));
    for _ in 0..30 {
        let mut row = Vec::new();
        for _ in 0..rng.usize(1..8) {
            let (shape, length) = (rng.usize(..SHAPES), rng.usize(..3 * BLOCK));
            row.extend(shaped_row(&mut rng, shape, length));
        }
        let scores = game.play(row.iter().copied()).unwrap();
        assert_eq!(scores.first + scores.second, row.iter().sum::<i64>());
        assert_eq!(game.play(row.into_iter().rev()), Ok(scores));
    }
}

#[test]
fn huge_values_are_answered_right_or_refused() {
    let (mut game, mut rng) = (Game::default(), Rng::with_seed(4));
    let ends = [i64::MIN, i64::MIN + 1, -1, 0, 1, i64::MAX - 1, i64::MAX];
    let extreme = (1..=3).flat_map(|length| repeat_n(ends, length).multi_cartesian_product());
    let large = (0..5000).map(|_| (0..rng.usize(..10)).map(|_| rng.i64(..) / 3).collect_vec());
    for row in extreme.chain(large) {
        let weight: u128 = row.iter().map(|value| value.unsigned_abs() as u128).sum();
        if weight < 1 << 63 {
            check(&mut game, &row);
        } else {
            assert_eq!(game.play(row.iter().copied()), Err(Overflow), "{:?}", row);
        }
    }
}

#[test]
fn the_greatest_value_is_answered_anywhere_in_a_block_of_ties() {
    let mut game = Game::default();
    for place in 0..70 {
        let mut row = [0; 70];
        row[place] = i64::MAX;
        check(&mut game, &row);
    }
}

#[test]
fn overflow_is_seen_across_blocks() {
    let mut game = Game::default();
    let half = 1 << 62;
    assert_eq!(game.play(repeat_n(1 << 50, 1 << 13)), Err(Overflow));
    assert_eq!(game.play(repeat_n(1 << 50, 1 << 16)), Err(Overflow));
    assert_eq!(game.play(repeat_n(i64::MIN, 2 * BLOCK)), Err(Overflow));
    let one_less = game.play(repeat_n((1 << 50) - 1, 1 << 13)).unwrap();
    assert_eq!([one_less.first, one_less.second], [half - (1 << 12); 2]);
}
