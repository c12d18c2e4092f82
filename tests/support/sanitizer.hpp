#pragma once

namespace rill::test {

/// Whether this build has AddressSanitizer, which reserves terabytes of address space, holds on to
/// freed memory and is slow. A test that minds is declared with `* doctest::skip(is_sanitized)`.
#ifdef __SANITIZE_ADDRESS__
inline constexpr bool is_sanitized = true;
#else
inline constexpr bool is_sanitized = false;
#endif

}  // namespace rill::test
