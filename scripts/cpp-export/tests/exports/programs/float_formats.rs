//! Prints the floats whose bits are on the input.

macro_rules! show {
    ($x:expr, $places:expr) => {
        println!(
            "{0} {0:.1$} {0:.0} {0:+12.2}|{0:é^+15}|{0:<9.1}|{0:<+012.3}",
            $x, $places
        )
    };
}

fn main() {
    for (index, line) in std::io::stdin().lines().enumerate() {
        let bits: u64 = line.unwrap().parse().unwrap();
        show!(f64::from_bits(bits), index % 25);
        show!(f64::from_bits(bits) as f32, index % 25);
    }
}
