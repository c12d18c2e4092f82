#include "support/backends.hpp"
#include "support/values.hpp"

#include <rill/streams/lockstep.hpp>
#include <rill/streams/run.hpp>

namespace {

using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::random_values;
using std::vector;

struct Row {
  std::array<int, 40> values;
};

template <int Lanes>
RILL_KERNEL void reverse_rows(rill::Index row, rill::Tile<Lanes, Row> tile, rill::Table<int> from,
                              rill::Scatter<int> to) {
  for (const int at : tile.each(40)) tile.scratch().values[at] = from[row.x * 40 + at];
  tile.sync();
  for (const int at : tile.each(40)) to.store(row.x * 40 + at, tile.scratch().values[39 - at]);
}

RILL_KERNEL void count_collatz_steps(rill::Index group, rill::Tile<16> tile,
                                     rill::Scatter<int> counts) {
  struct Walk {
    int value, steps;
  };
  const int first = static_cast<int>(group.x) * 16;
  rill::Lockstep walks(tile, [&](int lane) { return Walk{first + lane, 0}; });
  walks.repeat_while([](const Walk& walk) { return walk.value > 1; },
                     [](Walk& walk) {
                       walk = {
                           rill::choose(walk.value % 2 == 0, walk.value / 2, 3 * walk.value + 1),
                           walk.steps + 1};
                     });
  for (const int lane : tile.each(16)) counts.store(first + lane, walks[lane].steps);
}

/// Fills a table by row, item and part, doubles it with Packs, and delivers six cells in seven.
RILL_KERNEL void spell_table(rill::Tile<4, std::array<float, 64>> tile, rill::Scatter<float> out) {
  auto& cells = tile.scratch();
  for (const int at : tile.each(64)) cells[at] = 0;
  tile.sync();
  const std::array items{10, 20, 30, 40, 50};
  tile.each<4, 3>(items, [&](int row, int item, const auto& parts) {
    for (const int part : parts) {
      cells[15 * row + 3 * (item / 10 - 1) + part] += static_cast<float>(100 * row + item + part);
    }
  });
  tile.sync();
  using Floats = rill::Pack<float>;
  for (const int at : tile.each(64 / Floats::width)) {
    Floats& pack = Floats::at(cells[std::size_t{Floats::width} * at]);
    pack = choose(pack, 3.0F * pack - pack, pack + pack * pack);
  }
  tile.sync();
  for (const int at : tile.each(64)) out.deliver(at, cells[at], at % 7 != 0);
}

}  // namespace

BACKEND_TEST("tile: lanes share scratch") {
  vector<int> values = random_values<int>(333 * 40, 1000);
  Stream<int> by_few(std::ssize(values));
  Stream<int> by_two_warps(std::ssize(values));
  rill::run<reverse_rows<8>>(rill::over(333), to_stream(values), by_few);
  rill::run<reverse_rows<64>>(rill::over(333), to_stream(values), by_two_warps);
  for (auto row = values.begin(); row != values.end(); row += 40) std::reverse(row, row + 40);
  CHECK(to_vector(by_few) == values);
  CHECK(to_vector(by_two_warps) == values);
}

BACKEND_TEST("tile: each lane in lockstep stops by its own condition") {
  vector<int> expected(1600);
  for (int start = 0; start < 1600; ++start) {
    for (int n = start; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) ++expected[start];
  }
  Stream<int> counts(1600);
  rill::run<count_collatz_steps>(rill::over(100), counts);
  CHECK(to_vector(counts) == expected);
}

BACKEND_TEST("tile: lanes share a table, compute with Packs and deliver on a condition") {
  Stream<float> out(64);
  rill::fill(out, -1);
  rill::run<spell_table>(rill::over(1), out);
  vector<float> expected(64);
  for (int at = 0; at < 64; ++at) {
    const int code = at < 60 ? 100 * (at / 15) + 10 * (at % 15 / 3 + 1) + at % 3 : 0;
    expected[at] = static_cast<float>(at % 7 == 0 ? -1 : 2 * code);
  }
  CHECK(to_vector(out) == expected);
}
