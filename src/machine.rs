//! Hints to the processor and the kernel. They change speed, never results.

/// Starts loading `items[index]` into the cache. Any index is allowed.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch reads nothing and cannot fault, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Asks for huge pages behind an allocation of `capacity` items, of which `items` is the start.
///
/// Filling a large table is otherwise mostly page faults, and probing it mostly TLB misses.
pub(crate) fn prefer_huge_pages<T>(items: &[T], capacity: usize) {
    const PAGE: usize = 4096;
    const WORTHWHILE: usize = 4 << 20;
    let bytes = capacity * size_of::<T>();
    if bytes < WORTHWHILE {
        return;
    }
    // Covering the allocation's first and last pages keeps it one mapping, which `realloc` can move.
    let lead = items.as_ptr() as usize % PAGE;
    let start = items.as_ptr().cast::<u8>().wrapping_sub(lead);
    #[cfg(target_os = "linux")]
    // SAFETY: this advice changes neither the contents nor the protection of any page.
    unsafe {
        libc::madvise(start.cast_mut().cast(), lead + bytes, libc::MADV_HUGEPAGE);
    }
    #[cfg(not(target_os = "linux"))]
    let _ = start;
}

/// Hands back to the kernel the pages that the allocator keeps for later, which count as in use.
pub(crate) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only memory that has been freed, under the allocator's own locks.
    unsafe {
        libc::malloc_trim(0);
    }
}
