//! Hardware hints for the fast engines. On a large board they mostly wait for memory, so they
//! prefetch what they will read, and use huge pages to reduce TLB misses.
#![allow(unsafe_code)]

use crate::pattern::node::Rows;

/// Starts to fetch the cache line where `item` begins.
#[inline(always)]
pub fn prefetch<T>(item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = item;
}

/// A bit for each of the bytes that equals `byte`.
#[inline(always)]
pub fn positions_of(byte: u8, bytes: &[u8; 16]) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE2.
    unsafe {
        use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_movemask_epi8, _mm_set1_epi8};
        let bytes = std::mem::transmute::<[u8; 16], std::arch::x86_64::__m128i>(*bytes);
        _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(byte as i8))) as u32
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use std::arch::wasm32::{u8x16_bitmask, u8x16_eq, u8x16_splat, u64x2};
        let [low, high] = bytemuck::cast(*bytes);
        u8x16_bitmask(u8x16_eq(u64x2(low, high), u8x16_splat(byte))).into()
    }
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    (0..16).fold(0, |positions, at| positions | u32::from(bytes[at] == byte) << at)
}

/// Whether two leaves are equal, found with no branch.
#[inline(always)]
pub fn are_same(a: &Rows, b: &Rows) -> bool {
    // LLVM 22 crashes on its own vectorisation of the loop below for WebAssembly.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    {
        use std::arch::wasm32::{u32x4, v128_any_true, v128_or, v128_xor};
        let load = |&[a, b, c, d]: &[u32; 4]| u32x4(a, b, c, d);
        let pairs = a.as_chunks().0.iter().zip(b.as_chunks().0);
        let note = |differing, (a, b)| v128_or(differing, v128_xor(load(a), load(b)));
        !v128_any_true(pairs.fold(load(&[0; 4]), note))
    }
    #[cfg(not(target_feature = "simd128"))]
    {
        a.iter().zip(b).fold(0, |differing, (a, b)| differing | a ^ b) == 0
    }
}

/// An empty vector with room for `capacity` items, on huge pages where the system has them.
pub fn roomy_vec<T>(capacity: usize) -> Vec<T> {
    let mut vec = Vec::<T>::with_capacity(capacity);
    advise_huge_pages(vec.as_mut_ptr().cast(), capacity * size_of::<T>());
    vec
}

/// Asks for the `bytes` allocated at `base` to be put on huge pages.
pub fn advise_huge_pages(base: *mut u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = base.addr().next_multiple_of(HUGE_PAGE);
        let end = (base.addr() + bytes) / HUGE_PAGE * HUGE_PAGE;
        if start < end {
            // SAFETY: the advice changes no contents. If it is refused, the pages are merely smaller.
            unsafe {
                libc::madvise(base.with_addr(start).cast(), end - start, libc::MADV_HUGEPAGE)
            };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (base, bytes);
}

/// Hands freed memory back to the system, once many `bytes` of small blocks have been freed. glibc
/// would keep them, and the next engine's large blocks would come on top.
pub fn release_freed(bytes: usize) {
    if bytes >= 4 << 20 {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it touches only memory that is already free.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
