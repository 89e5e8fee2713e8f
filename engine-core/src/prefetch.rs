//! Asking for memory before it is needed.

#![allow(unsafe_code)]

/// Starts to bring `item` into the cache, where the CPU has a way to.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    let _address = std::ptr::from_ref(item);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) _address, options(nostack, readonly, preserves_flags));
    }
}

/// Like [`prefetch`], but also in WebAssembly, which has only loads for that. The CPU cannot run far past a load
/// that misses, so ask for several things at once: then their misses overlap.
#[inline(always)]
pub(crate) fn prefetch_or_load<T: Copy>(item: &T) {
    prefetch(item);
    #[cfg(target_arch = "wasm32")]
    // SAFETY: a reference is valid for reading.
    unsafe {
        std::ptr::read_volatile(item);
    }
}
