//! Large allocations on huge pages, and how much memory there is to allocate.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};

const HUGE_PAGE: usize = 2 << 20;

/// The system's allocator, asking Linux for huge pages under large blocks. The table and the net
/// are read at random, and on small pages most of those reads miss the TLB.
pub struct HugePages;

fn widen(layout: Layout) -> Layout {
    if layout.size() >= HUGE_PAGE { layout.align_to(HUGE_PAGE).unwrap_or(layout) } else { layout }
}

// SAFETY: every block comes from `System` and goes back to it under the same widened layout.
unsafe impl GlobalAlloc for HugePages {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises hold for the widened layout too.
        let block = unsafe { System.alloc(widen(layout)) };
        #[cfg(target_os = "linux")]
        if layout.size() >= HUGE_PAGE && !block.is_null() {
            // SAFETY: the range is this block, and the advice does not change its contents.
            unsafe { libc::madvise(block.cast(), layout.size(), libc::MADV_HUGEPAGE) };
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: `alloc` made this block under the same widened layout.
        unsafe { System.dealloc(block, widen(layout)) }
    }
}

/// Free memory in megabytes, where the system tells. Linux grants more than it has and kills the
/// process later, so a failed allocation cannot be relied on.
pub fn available_megabytes() -> Option<usize> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let kilobytes = report.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    Some(kilobytes.split_whitespace().next()?.parse::<usize>().ok()? / 1024)
}
