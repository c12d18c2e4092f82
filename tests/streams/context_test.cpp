// Tallies, threads and several contexts.

#include "kernels.hpp"
#include "support/backends.hpp"

#include <rill/streams/run.hpp>

#include <future>

using doctest::Contains;
using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using rill::test::accumulate;
using rill::test::Scale;
using std::vector;

BACKEND_TEST("tally: counts each kernel under its name") {
  Stream<int> values = to_stream(vector{1, 2, 3});
  const rill::Tally tally;
  rill::run<accumulate>(1, values);
  rill::run(Scale{2}, values, values);
  rill::run<accumulate>(1, values);
  REQUIRE(tally.rows().size() == 2);
  CHECK(tally.rows()[0].name == "accumulate");
  CHECK(tally.rows()[0].calls == 2);
  CHECK(tally.rows()[0].elements == 6);
  CHECK(tally.rows()[1].name == "Scale");
  to_vector(values);
  CHECK(tally.rows().back().name == "streamWrite");
  CHECK(tally.rows().back().bytes == 12);

  const rill::Tally inner;
  to_vector(rill::reshaped(to_stream(vector{1, 2, 3, 4}).clone(), {2, 2}).domain({0, 0}, {2, 1}));
  CHECK(inner.rows().size() == 3);
  CHECK(tally.rows()[2].calls == 2);
}

BACKEND_TEST("threads: two can work at once, in one context or their own") {
  const rill::Context shared = rill::Context::current();
  const auto work = [&](int step) {
    int wrong = 0;
    for (const rill::Context& context : {shared, rill::Context(shared.backend())}) {
      const rill::ScopedContext scope(context);
      for (int turn = 0; turn < 30; ++turn) {
        Stream<int> values = to_stream(vector(20'000 * turn + 1, turn));
        rill::run<accumulate>(step, values);
        if (to_vector(values) != vector(20'000 * turn + 1, turn + step)) ++wrong;
      }
    }
    return wrong;
  };
  std::future<int> other = std::async(std::launch::async, work, 1000);
  CHECK(work(5) == 0);
  CHECK(other.get() == 0);
}

TEST_CASE("run: streams of two contexts do not mix" * doctest::skip(!rill::test::has_gpu())) {
  Stream<int> on_cpu(3, rill::Context(rill::Backend::cpu));
  Stream<int> on_gpu(3, rill::test::shared_context(rill::Backend::cuda));
  CHECK_THROWS_WITH(rill::run<accumulate>(on_cpu, on_gpu), Contains("another context"));
}
