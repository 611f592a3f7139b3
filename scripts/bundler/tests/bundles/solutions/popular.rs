use ac_library::{Dsu, Max, ModInt998244353 as Mint, Segtree, convolution};
use fixedbitset::FixedBitSet;
use num_integer::{Integer, Roots};
use rustc_hash::FxHashMap;
use superslice::Ext;

fn main() {
    let mut dsu = Dsu::new(4);
    dsu.merge(0, 3);
    let mut tree: Segtree<Max<i32>> = vec![3, 1, 4].into();
    tree.set(1, 9);
    let row = [Mint::new(2).pow(100), Mint::new(-1) / 3];
    println!("{:?} {} {:?}", dsu.groups(), tree.prod(..2), convolution(&row, &row));

    let mut bits = FixedBitSet::with_capacity(300);
    bits.insert_range(3..200);
    bits ^= &[5, 250].into_iter().collect::<FixedBitSet>();
    println!("{} {:?}", bits.count_ones(..), bits.ones().nth(2));

    println!("{} {} {}", 12i64.lcm(&18), Roots::sqrt(&99u64), num_integer::binomial(10u64, 3));

    let multiples: FxHashMap<_, _> = (0..9).map(|n| (n * 7, n)).collect();
    let mut sorted = [1, 3, 3, 7];
    println!("{multiples:?} {} {}", sorted.upper_bound(&3), sorted.next_permutation());
}
