use std::collections::HashMap;
use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).unwrap();
    let mut rounded = HashMap::new();
    for word in text.split_whitespace() {
        let x: f64 = word.parse().unwrap();
        let y = x.abs().sqrt() + x.sin() * x.cos() + x.abs().ln_1p() + x.powi(word.len() as i32);
        let line = format!("{:.3} {y:10.6} {:.2}", x, x.atan2(2.0) % 0.5);
        println!("{line}");
        *rounded.entry(x.round() as i64).or_insert(0) += 1;
    }
    println!("{}", rounded.len());
}
