//! The bitset of tails against the table and against binary search.

use algorithms::reference::subsequence::{common_by_binary_search, common_by_table};
use algorithms::subsequence::{RepeatedSquare, Routes, MAX_SQUARE};
use fastrand::Rng;
use itertools::{repeat_n, Itertools};

fn common(routes: &mut Routes, first: &[u32], second: &[u32]) -> usize {
    routes.set_first(first.iter().copied()).unwrap();
    routes.longest_common(second.iter().copied())
}

/// Tests share `routes` between cases, so that anything left over from one would spoil the next.
fn check(routes: &mut Routes, first: &[u32], second: &[u32]) {
    let expected = common_by_table(first, second);
    assert_eq!(common_by_binary_search(first, second), expected);
    assert_eq!(
        common(routes, first, second),
        expected,
        "{:?} {:?}",
        first,
        second
    );
}

fn shuffled(rng: &mut Rng, squares: u32) -> Vec<u32> {
    let mut route = (0..squares).collect_vec();
    rng.shuffle(&mut route);
    route
}

#[test]
fn the_reference_gives_the_statement_s_answer() {
    assert_eq!(
        common_by_table(&[1, 7, 5, 4, 8, 3, 9], &[1, 4, 3, 5, 6, 2, 8, 9]),
        4
    );
}

#[test]
fn every_short_second_route_even_with_repeats() {
    let mut routes = Routes::default();
    for length in 0..=6 {
        for second in repeat_n([0, 1, 2, 3, MAX_SQUARE], length).multi_cartesian_product() {
            check(&mut routes, &[2, MAX_SQUARE, 0, 1], &second);
        }
    }
}

#[test]
fn routes_that_share_some_squares() {
    let (mut routes, mut rng) = (Routes::default(), Rng::with_seed(1));
    for squares in 0..300 {
        let (first, second) = (shuffled(&mut rng, squares), shuffled(&mut rng, squares));
        let [p, q] = [(); 2].map(|_| rng.usize(..=squares as usize));
        check(&mut routes, &first[..p], &second[..q]);
    }
}

/// The lengths lie around those at which the bitset needs another level.
#[test]
fn long_routes_against_binary_search() {
    let (mut routes, mut rng) = (Routes::default(), Rng::with_seed(2));
    for squares in (62..=65).chain(4094..=4097).chain([262_145]) {
        let first = shuffled(&mut rng, squares);
        let reversed = first.iter().copied().rev().collect_vec();
        let mut nearly_same = first.clone();
        nearly_same
            .chunks_mut(70)
            .for_each(|chunk| rng.shuffle(chunk));
        // Tails far apart make the search for a successor climb.
        let last = first[first.len() - 1];
        let sparse =
            (0..200).flat_map(|_| [last, first[rng.usize(..first.len()) >> rng.u32(..18)]]);
        let sparse = sparse.collect_vec();
        for second in [sparse, shuffled(&mut rng, squares), reversed, nearly_same] {
            assert_eq!(
                common(&mut routes, &first, &second),
                common_by_binary_search(&first, &second)
            );
        }
    }
}

#[test]
fn a_repeat_in_the_first_route_is_named_and_spoils_no_later_case() {
    let mut routes = Routes::default();
    assert_eq!(routes.set_first([1, 5, 2, 5, 1]), Err(RepeatedSquare(5)));
    assert_eq!(routes.set_first([0, 0]), Err(RepeatedSquare(0)));
    check(&mut routes, &[5, 1, 0], &[2, 5, 0]);
}
