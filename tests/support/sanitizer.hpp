#pragma once

// GCC defines the macro, and Clang has the feature.
#if defined(__SANITIZE_ADDRESS__)
#define RILL_SANITIZED true
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define RILL_SANITIZED true
#endif
#endif
#ifndef RILL_SANITIZED
#define RILL_SANITIZED false
#endif

namespace rill::test {

/// Whether this build has AddressSanitizer, which reserves terabytes of address space, holds on to
/// freed memory and is slow. A test that minds is declared with `* doctest::skip(is_sanitized)`.
inline constexpr bool is_sanitized = RILL_SANITIZED;

}  // namespace rill::test
