#pragma once

#include <rill/runtime/instruction_set.hpp>
#include <rill/runtime/parallel.hpp>
#include <rill/streams/plan.hpp>
#include <rill/streams/ports.hpp>

namespace rill::detail::on_cpu {

/// As a first argument, leads an unqualified call to this namespace.
struct Tag {};

// The fewest invocations, or lanes of tiles, that are worth handing to another thread.
constexpr std::int64_t element_grain = 4096;
constexpr std::int64_t lane_grain = 256;

RILL_KERNEL Index along_row(const Index& first, std::int64_t step) {
  return {first.w, first.z, first.y, first.x + step, first.linear + step};
}

/// Calls `body(call, index, step)` for a range of elements. It goes a row at a time, where every
/// stream is contiguous, and on its own copy of the call, which no store of the kernel's can alias.
template <bool Independent, class Call, class Body>
void for_each_element(const Plan& plan, Call call, std::int64_t begin, std::int64_t end,
                      const Body& body) {
  typename Call::Spares spares;
  const std::int64_t longest = plan.stretches_rows ? element_grain : end - begin;
  const Shape shape = plan.shape;
  for (Index first = shape.index(begin); first.linear < end;) {
    const std::int64_t in_row = std::min(shape.x - first.x, end - first.linear);
    const std::int64_t count = std::min(in_row, longest);
    call.seek(first, count, spares);
    if constexpr (Independent) {
      RILL_INDEPENDENT
      for (std::int64_t step = 0; step < count; ++step) body(call, along_row(first, step), step);
    } else {
      for (std::int64_t step = 0; step < count; ++step) body(call, along_row(first, step), step);
    }
    first = along_row(first, count);
    // Rows may be short, so the next is found without dividing.
    if (first.x == shape.x) first = {first.w, first.z, first.y + 1, 0, first.linear};
    if (first.y == shape.y && first.linear < end) first = shape.index(first.linear);
  }
}

/// Goes element by element, for rows so short that seeking each would take most of the time.
template <class Call>
void map_short_rows(const Plan& plan, const Call& shared) {
  parallel_for(plan.shape.size(), element_grain, [&](std::int64_t begin, std::int64_t end) {
    run_vectorised([&] {
      const Call call = shared;
      const Divisor columns(static_cast<unsigned>(plan.shape.x));
      const auto last = static_cast<int>(end);
      RILL_INDEPENDENT
      for (auto place = static_cast<int>(begin); place < last; ++place) {
        call(Visit<Access::plane>{{0, 0, place / columns, place % columns, place}});
      }
    });
  });
}

template <class Call>
void map(Tag /*backend*/, const Plan& plan, const Call& shared) {
  if constexpr (Call::is_light) {
    const bool has_short_rows = plan.shape.y > 1 && plan.shape.x > 0 && plan.shape.x < 4;
    if (has_short_rows && shared.allows_plane(plan.shape)) return map_short_rows(plan, shared);
  }
  parallel_for(plan.shape.size(), element_grain, [&](std::int64_t begin, std::int64_t end) {
    run_vectorised([&] {
      for_each_element<true>(plan, shared, begin, end,
                             [](const Call& call, Index at, std::int64_t step) {
                               call(Visit<Access::row>{at, step});
                             });
    });
  });
}

template <class Call, int Lanes, class Scratch>
void map_tiles(Tag /*backend*/, const Plan& plan, const Call& shared,
               TilePort<Lanes, Scratch> /*tile*/) {
  parallel_for(plan.shape.size(), lane_grain / Lanes, [&](std::int64_t begin, std::int64_t end) {
    run_vectorised([&] {
      Scratch scratch{};
      for_each_element<false>(plan, shared, begin, end,
                              [&](const Call& call, Index at, std::int64_t step) {
                                call(Visit<Access::row>{at, step, nullptr, &scratch});
                              });
    });
  });
}

}  // namespace rill::detail::on_cpu
