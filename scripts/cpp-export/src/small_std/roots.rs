//! Cube roots, rounded to the nearest float as Rust's own are. libc's are often one float off, so
//! that `cbrt(3375) as u32` is 14.

#[unsafe(no_mangle)]
extern "C" fn cbrt(x: f64) -> f64 {
    if x == 0.0 || !x.is_finite() {
        return x;
    }
    // The remainder below must not underflow.
    let scale = if x.abs() < 1e-200 {
        2f64.powi(100)
    } else {
        1.0
    };
    let x = x * scale.powi(3);
    // One step of Newton's method, with x / y - y * y worked out beyond a float's precision.
    let y = x.abs().powf(1.0 / 3.0).copysign(x);
    let quotient = x / y;
    let remainder = quotient.mul_add(-y, x);
    let miss = y.mul_add(-y, quotient) + remainder / y;
    (y + miss / (3.0 * y)) / scale
}

#[unsafe(no_mangle)]
extern "C" fn cbrtf(x: f32) -> f32 {
    cbrt(x.into()) as f32
}
