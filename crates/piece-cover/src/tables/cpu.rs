//! The run-time choice between vector code and its scalar twin.
#![allow(unsafe_code)]

/// Proof that this processor has NEON or, on x86-64, AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd(());

impl Simd {
    /// Asks the processor.
    pub(crate) fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            return Some(Self(()));
        }
        #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
        if std::arch::is_aarch64_feature_detected!("neon") {
            return Some(Self(()));
        }
        None
    }

    /// Runs `work` compiled for those instructions. They reach only what is inlined, so mark the
    /// closure and all that is hot below it `#[inline(always)]`. On ARM all code is compiled for NEON.
    #[inline(always)]
    pub(crate) fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn enabled<R>(work: impl FnOnce() -> R) -> R {
                work()
            }
            // SAFETY: only `detect` makes a `Simd`, after finding every feature enabled here.
            unsafe { enabled(work) }
        }
        #[cfg(not(target_arch = "x86_64"))]
        work()
    }
}

/// Evaluates `$work` compiled for vectors if `$simd` is `Some`, and for any processor if not.
macro_rules! dispatch {
    ($simd:expr, $work:expr) => {
        match $simd {
            Some(simd) => $crate::tables::cpu::Simd::run(
                simd,
                #[inline(always)]
                || $work,
            ),
            None => $work,
        }
    };
}
pub(crate) use dispatch;
