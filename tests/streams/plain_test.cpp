// Kernels that a plain C++ compiler built, given streams that may be on the GPU. The other tests
// instantiate the same templates with nvcc, so this also shows that the two can be linked together.

#include "support/backends.hpp"

#include <rill/streams/reduce.hpp>
#include <rill/streams/scan.hpp>
#include <rill/streams/scatter_op.hpp>

namespace {

using rill::Stream;
using rill::to_stream;
using rill::to_vector;
using std::vector;

void everything(int x, rill::Gather<int> table, int& sum, rill::Push<int> odd,
                rill::Push<int, 1> all, rill::Scatter<int> total) {
  sum += table(x);
  if (x % 2 == 1) odd.push(x);
  all.push(-x);
  total.atomic_add(0, x);
}

}  // namespace

TEST_CASE("plain C++: runs with no setting, through the host if it must") {
  const rill::ScopedContext scope(rill::Context::best());
  const rill::Tally tally;
  Stream<int> sums(3, 2);
  rill::streamRead(sums, vector(6, 100));
  Stream<int> odd = to_stream(vector{7});
  Stream<int> all;
  Stream<int> total = to_stream(vector{0});
  rill::run<everything>(rill::reshaped(to_stream(vector{1, 2, 3}), {3, 1}),
                        to_stream(vector{0, 30, 20, 10}), sums.domain({0, 1}, {3, 2}),
                        rill::append(odd), all, total);
  CHECK(to_vector(sums) == vector{100, 130, 100, 120, 100, 110});
  CHECK(to_vector(odd) == vector{7, 1, 3});
  CHECK(to_vector(all) == vector{-1, -2, -3});
  CHECK(to_vector(total) == vector{6});
  CHECK(all.context() == sums.context());

  rill::reduce(odd, rill::Sum{}, total);
  CHECK(rill::reduce(total, rill::Max{}) == 11);
  rill::sort(odd);
  rill::inclusive_scan(odd, odd);
  rill::scatter_op(odd, to_stream(vector{0, 0}), to_stream(vector{2, 3}), rill::Product{});
  CHECK(to_vector(odd) == vector{6, 4, 11});

  const bool has_staged = std::ranges::count(tally.rows(), "stage in", &rill::Tally::Row::name) > 0;
  CHECK(has_staged == rill::test::has_gpu());
}

TEST_CASE("plain C++: does not stand in for CUDA that was asked for" *
          doctest::skip(!rill::test::has_gpu())) {
  Stream<int> values(3, rill::test::shared_context(rill::Backend::cuda));
  CHECK_THROWS_WITH_AS(rill::fill(values, 1), doctest::Contains("rill_kernel_sources"),
                       rill::BackendError);
}
