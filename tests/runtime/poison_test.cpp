#include <rill/runtime/host_pool.hpp>

#include <doctest/doctest.h>
#include <sanitizer/asan_interface.h>

namespace {

#ifdef __SANITIZE_ADDRESS__
TEST_CASE("pool: AddressSanitizer knows what is past a block, and what is released") {
  rill::detail::HostPool pool;
  for (const std::size_t bytes : {4 << 20, 3'000'001, 9 << 20}) {
    auto* block = static_cast<char*>(pool.allocate(bytes));
    CHECK(__asan_region_is_poisoned(block, bytes) == nullptr);
    CHECK(__asan_address_is_poisoned(block + bytes));
    pool.release(block, bytes);
    CHECK(__asan_address_is_poisoned(block));
    CHECK(__asan_address_is_poisoned(block + bytes - 1));
  }
  pool.trim();
}
#endif

}  // namespace
