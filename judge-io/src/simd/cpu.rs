//! The choice of instructions, made when the program runs.

// Other CPUs never take the AVX2 path.
#![cfg_attr(
    not(any(target_arch = "x86", target_arch = "x86_64")),
    allow(dead_code)
)]

/// Work that is compiled once for each instruction set. Its methods, and all that they call, must
/// be `#[inline(always)]`: code that is not inlined does not get the better instructions.
pub(crate) trait Job: Sized {
    type Output;

    /// Does the work with plain Rust.
    fn run(self) -> Self::Output;

    /// Does the work on a CPU with AVX2. By default the compiler vectorizes `run` for it.
    #[inline(always)]
    fn run_avx2(self, _: Avx2) -> Self::Output {
        self.run()
    }
}

/// A value of this type proves that the CPU has AVX2, LZCNT and POPCNT.
#[derive(Clone, Copy)]
pub(crate) struct Avx2(());

/// Runs a job with the best instructions that this CPU has.
#[inline(always)]
pub(crate) fn dispatch<J: Job>(job: J) -> J::Output {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        /// # Safety
        /// The CPU has the features that are enabled here.
        #[target_feature(enable = "avx2,lzcnt,popcnt")]
        unsafe fn run_avx2<J: Job>(job: J) -> J::Output {
            job.run_avx2(Avx2(()))
        }

        if !cfg!(feature = "force-portable")
            && is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            // SAFETY: the features were found just above.
            return unsafe { run_avx2(job) };
        }
    }
    run_portable(job)
}

/// Runs a job with the instructions that every CPU has.
#[inline(never)]
pub(crate) fn run_portable<J: Job>(job: J) -> J::Output {
    job.run()
}
