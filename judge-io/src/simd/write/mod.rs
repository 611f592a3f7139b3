//! The writer's kernels.

mod decimal;
mod queue;

pub(crate) use self::queue::Queue;

/// Digits in a 64-bit lane.
const GROUP: usize = 8;
