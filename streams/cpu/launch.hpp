#pragma once

#include <rill/runtime/instruction_set.hpp>
#include <rill/runtime/parallel.hpp>
#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>

#include <array>
#include <vector>

namespace rill::detail::on_cpu {

/// As a first argument, leads an unqualified call to this namespace.
struct Tag {};

// The fewest invocations that are worth handing to another thread.
constexpr std::int64_t element_grain = 4096;
constexpr std::int64_t tile_grain = 64;

/// Calls `body(index)` for a range of elements, a row at a time so that the inner loop is simple.
template <bool Independent, class Body>
void for_each_index(const Shape& shape, std::int64_t begin, std::int64_t end, const Body& body) {
  while (begin < end) {
    const Index first = shape.index(begin);
    const std::int64_t count = std::min(shape.x - first.x, end - begin);
    const auto index = [&](std::int64_t step) {
      return Index{first.w, first.z, first.y, first.x + step, begin + step};
    };
    if constexpr (Independent) {
      RILL_INDEPENDENT
      for (std::int64_t step = 0; step < count; ++step) body(index(step));
    } else {
      for (std::int64_t step = 0; step < count; ++step) body(index(step));
    }
    begin += count;
  }
}

// Each loop below works on its own copy of the call, which no store of the kernel's can alias.

template <class Call>
void map(Tag /*backend*/, const Plan& plan, const Call& shared_call) {
  parallel_for(plan.shape.size(), element_grain, [&](std::int64_t begin, std::int64_t end) {
    run_vectorised([&] {
      const Call call = shared_call;
      for_each_index<true>(plan.shape, begin, end, [&](Index at) { call(Visit<true>{at}); });
    });
  });
}

template <class Call, int Lanes, class Scratch>
void map_tiles(Tag /*backend*/, const Plan& plan, const Call& shared_call,
               TilePort<Lanes, Scratch> /*tile*/) {
  parallel_for(plan.shape.size(), tile_grain, [&](std::int64_t begin, std::int64_t end) {
    run_vectorised([&] {
      const Call call = shared_call;
      Scratch scratch{};
      for_each_index<false>(plan.shape, begin, end,
                            [&](Index at) { call(Visit<true>{at, nullptr, &scratch}); });
    });
  });
}

/// Counts each chunk's pushes, makes room for them, and runs again to write.
template <class Call, class... Ts>
void map_pushes(Tag /*backend*/, const Plan& plan, const Call& shared_call,
                PushTargets<Ts...>& targets) {
  constexpr std::size_t pushes = sizeof...(Ts);
  using Cursors = std::array<Cursor, pushes>;
  const Chunks chunks{plan.shape.size(), element_grain / 2};
  std::vector<Cursors> chunk_cursors(chunks.count());

  const auto pass = [&]<bool Writes>(std::bool_constant<Writes>) {
    chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
      run_vectorised([&] {
        const Call call = shared_call;
        Cursors cursors = chunk_cursors[chunk];
        for_each_index<false>(plan.shape, begin, end,
                              [&](Index at) { call(Visit<Writes>{at, cursors.data()}); });
        chunk_cursors[chunk] = cursors;
      });
    });
  };

  pass(std::false_type());
  std::array<std::int64_t, pushes> totals{};
  for (const Cursors& counted : chunk_cursors) {
    for (std::size_t push = 0; push < pushes; ++push) totals[push] += counted[push].position;
  }
  Cursors next = reserve_all(targets, totals);
  for (Cursors& cursors : chunk_cursors) {
    const Cursors counted = std::exchange(cursors, next);
    for (std::size_t push = 0; push < pushes; ++push) next[push].position += counted[push].position;
  }
  pass(std::true_type());
}

}  // namespace rill::detail::on_cpu
