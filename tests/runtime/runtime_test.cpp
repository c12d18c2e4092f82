#include "support/backends.hpp"

#include <rill/runtime/array.hpp>
#include <rill/runtime/host_pool.hpp>
#include <rill/runtime/parallel.hpp>

#include <cstring>
#include <thread>

using rill::Backend;
using rill::Context;

TEST_CASE("context: a scope overrides it for one thread") {
  const rill::ScopedContext scope(Backend::cpu);
  CHECK(Context::current().backend() == Backend::cpu);
  Backend elsewhere{};
  std::thread([&] { elsewhere = Context::current().backend(); }).join();
  CHECK(elsewhere == rill::requested_backend().value_or(Context::best().backend()));
}

TEST_CASE("context: a missing back end is an error" * doctest::skip(rill::test::has_gpu())) {
  CHECK_THROWS_WITH_AS(Context{Backend::cuda}, doctest::Contains("CUDA is not available"),
                       rill::BackendError);
}

BACKEND_TEST("pool: released memory is used again") {
  constexpr std::size_t bytes = 8 << 20;
  const Context context = Context::current();
  context.trim();
  const void* first = rill::detail::Buffer(context, bytes).as<void>();
  CHECK(rill::detail::Buffer(context, bytes).as<void>() == first);
}

TEST_CASE("pool: blocks that are cut up and joined do not overlap") {
  rill::detail::HostPool pool;
  std::vector<std::span<char>> blocks;
  for (int turn = 0; turn < 60; ++turn) {
    const std::size_t bytes = std::size_t{700'000} * (1 + turn * 7 % 19);
    const std::span block(static_cast<char*>(pool.allocate(bytes)), bytes);
    std::ranges::fill(block, static_cast<char>(turn));
    blocks.push_back(block);
    if (turn < 3) continue;
    const std::span oldest = blocks[turn - 3];
    CHECK(std::ranges::count(oldest, static_cast<char>(turn - 3)) == std::ssize(oldest));
    pool.release(oldest.data(), oldest.size());
  }
  for (const std::span block : std::span(blocks).last(3)) pool.release(block.data(), block.size());
  pool.trim();
}

TEST_CASE("parallel_for: an exception reaches the caller") {
  const auto fail = [](std::int64_t /*begin*/, std::int64_t end) {
    if (end == 1000) throw rill::ArgumentError("last");
  };
  CHECK_THROWS_WITH(rill::detail::parallel_for(1000, 1, fail), "last");
}

TEST_CASE("messages: sizes are readable") {
  CHECK(rill::bytes_text(1.9e9) == "1.9 GB");
  CHECK(rill::count_text(8796093022208.0) == "8,796,093,022,208");
}
