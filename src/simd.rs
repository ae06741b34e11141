//! Runs vector code with the widest instructions that pay for their time in a build.

/// Evaluates `$work` with `$simd` as the widest instruction set of `$level`. Each set is another copy
/// to compile, so `$is_hot` code alone gets AVX-512, and none gets SSE4.2: processors that have nothing
/// wider run SSE2.
macro_rules! vectorized {
    ($level:expr, $is_hot:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = if const { $is_hot } && let Some($simd) = level.as_avx512() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        } else if let Some($simd) = level.as_avx2() {
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        } else {
            let $simd = level.as_sse2().expect("every x86-64 processor has it");
            fearless_simd::Simd::vectorize($simd, #[inline(always)] || $work)
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use vectorized;

/// As [`vectorized`], with one copy for any processor.
macro_rules! portable {
    ($simd:ident => $work:expr) => {{
        #[cfg(target_arch = "x86_64")]
        let result = {
            let $simd = fearless_simd::Level::baseline().as_sse2().expect("every x86-64 processor has it");
            $work
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(fearless_simd::Level::new(), $simd => $work);
        result
    }};
}
pub(crate) use portable;
