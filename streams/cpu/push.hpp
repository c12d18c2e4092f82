#pragma once

#include <rill/streams/cpu/launch.hpp>

#include <cstring>

namespace rill::detail::on_cpu {

/// Runs a range of invocations, and returns the cursors as they leave them.
template <Pass Which, class Call, class Cursors>
Cursors push_range(const Plan& plan, const Call& shared, std::int64_t begin, std::int64_t end,
                   const Cursors& start) {
  Cursors result;
  run_vectorised([&] {
    Cursors cursors = start;
    for_each_element<false>(plan, shared, begin, end,
                            [&](const Call& call, Index at, std::int64_t step) {
                              call(Visit<Access::row, Which>{at, step, cursors.data()});
                            });
    result = cursors;
  });
  return result;
}

/// The same for one bounded Push of small values. A first loop, which can be vectorised, holds each
/// invocation's values. A second stores all that each could have pushed and moves on by what it did
/// push. Joined, they would be compiled to a branch that is mispredicted.
template <class T, int Max, class Call>
std::array<Cursor, 1> push_range_blindly(const Plan& plan, const Call& shared, std::int64_t begin,
                                         std::int64_t end, std::array<Cursor, 1> cursors) {
  constexpr int batch = 512;
  run_vectorised([&] {
    Cursor out = cursors[0];
    std::array<std::array<T, batch>, Max> held;
    std::array<int, batch> counts;
    for (std::int64_t first = begin; first < end; first += batch) {
      const std::int64_t last = std::min(first + batch, end);
      for_each_element<true>(
          plan, shared, first, last, [&](const Call& call, Index at, std::int64_t step) {
            std::array<T, Max> values{};
            Cursor own{values.data(), 0, false};
            call(Visit<Access::row, Pass::holding>{at, step, &own});
            const std::int64_t slot = at.linear - first;
            RILL_UNROLL
            for (int place = 0; place < Max; ++place) held[place][slot] = values[place];
            counts[slot] = own.has_overflowed ? -1 : static_cast<int>(own.position);
          });
      int all = 0;
      for (int slot = 0; slot < last - first; ++slot) all |= counts[slot];
      out.has_overflowed = all < 0;
      if (out.has_overflowed) break;
      for (int slot = 0; slot < last - first; ++slot) {
        RILL_UNROLL
        for (int place = 0; place < Max; ++place) {
          static_cast<T*>(out.data)[out.position + place] = held[place][slot];
        }
        out.position += counts[slot];
      }
    }
    cursors[0] = out;
  });
  return cursors;
}

/// Counts each chunk's pushes, makes room for them, and runs again to write.
template <class Call, class... Targets>
void count_and_push(Tag /*backend*/, const Plan& plan, const Call& call,
                    std::tuple<Targets...>& targets) {
  using Cursors = std::array<Cursor, sizeof...(Targets)>;
  const Chunks chunks{plan.shape.size(), element_grain / 2};
  std::vector<Cursors> cursors(chunks.count());
  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    cursors[chunk] = push_range<Pass::counting>(plan, call, begin, end, Cursors{});
  });

  for_each_target(targets, [&](auto& target, std::size_t push) {
    std::int64_t total = 0;
    for (const Cursors& counted : cursors) {
      if (counted[push].has_overflowed) target.refuse(plan);
      total += counted[push].position;
    }
    Cursor next = target.reserve(plan, total);
    for (Cursors& each : cursors) {
      next.end = next.position + each[push].position;
      each[push] = next;
      next.position = next.end;
    }
  });

  chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
    for (const Cursor& left : push_range<Pass::checking>(plan, call, begin, end, cursors[chunk])) {
      if (left.position != left.end || left.has_overflowed) refuse_recount(plan);
    }
  });
}

/// Runs a wave of chunks into buffers that stay in the cache, and then moves their values into
/// place.
template <class Call, class... Targets>
void push_once(Tag /*backend*/, const Plan& plan, const Call& call,
               std::tuple<Targets...>& targets) {
  constexpr std::size_t pushes = sizeof...(Targets);
  using Cursors = std::array<Cursor, pushes>;
  constexpr std::array<std::int64_t, pushes> value_bytes{sizeof(typename Targets::Value)...};
  constexpr std::array<std::int64_t, pushes> bounds{Targets::bound...};
  constexpr std::int64_t most_bytes = ((sizeof(typename Targets::Value) * Targets::bound) + ...);
  constexpr std::int64_t length = std::clamp<std::int64_t>((64 << 10) / most_bytes, 64, 8192);

  const std::int64_t size = plan.shape.size();
  const std::int64_t wave = size <= length ? size : std::min(size, length * 16 * thread_count());
  Cursors next;
  std::vector<Buffer> buffers;
  for_each_target(targets, [&](auto& target, std::size_t push) {
    next[push] = target.reserve_most(plan);
    buffers.emplace_back(plan.context, wave * bounds[push] * value_bytes[push]);
  });

  for (std::int64_t first = 0; first < size; first += wave) {
    const Chunks chunks{std::min(wave, size - first), length};
    std::vector<Cursors> held(chunks.count());
    chunks.for_each([&](std::int64_t chunk, std::int64_t begin, std::int64_t end) {
      for (std::size_t push = 0; push < pushes; ++push) {
        held[chunk][push].data =
            buffers[push].as<char>() + begin * bounds[push] * value_bytes[push];
      }
      if constexpr (pushes == 1 && most_bytes <= 32 &&
                    (std::is_default_constructible_v<typename Targets::Value> && ...)) {
        held[chunk] = push_range_blindly<typename Targets::Value..., Targets::bound...>(
            plan, call, first + begin, first + end, held[chunk]);
      } else {
        held[chunk] =
            push_range<Pass::writing>(plan, call, first + begin, first + end, held[chunk]);
      }
    });

    std::vector<Cursors> places(chunks.count());
    for_each_target(targets, [&](auto& target, std::size_t push) {
      for (std::size_t chunk = 0; chunk < held.size(); ++chunk) {
        if (held[chunk][push].has_overflowed) target.refuse(plan);
        places[chunk][push] = next[push];
        next[push].position += held[chunk][push].position;
      }
    });
    chunks.for_each([&](std::int64_t chunk, std::int64_t /*begin*/, std::int64_t /*end*/) {
      for (std::size_t push = 0; push < pushes; ++push) {
        const Cursor& to = places[chunk][push];
        std::memcpy(static_cast<char*>(to.data) + to.position * value_bytes[push],
                    held[chunk][push].data, held[chunk][push].position * value_bytes[push]);
      }
    });
  }
  for_each_target(targets,
                  [&](auto& target, std::size_t push) { target.end_at(next[push].position); });
}

}  // namespace rill::detail::on_cpu
