// Solves A x = b for a sparse, symmetric, positive definite A: reductions to a value and to a
// stream.

#include <rill/streams/reduce.hpp>

#include <iostream>

/// A matrix is a stream with the same number of these in each row.
struct Entry {
  std::int64_t column;
  double value;
};

/// The second difference: -1, 2, -1 about the diagonal.
RILL_KERNEL void second_difference(rill::Index at, std::int64_t size, Entry& entry) {
  const std::int64_t column = at.y + at.x - 1;
  const double weight = column == at.y ? 2 : -1;
  entry = {column, column >= 0 && column < size ? weight : 0};
}

RILL_KERNEL double term(Entry entry, rill::Gather<double> x) {
  return entry.value * x(entry.column);
}

RILL_KERNEL double product(double a, double b) { return a * b; }

RILL_KERNEL void axpby(double a, double x, double b, double& y) { y = a * x + b * y; }

double dot(const rill::Stream<double>& a, const rill::Stream<double>& b) {
  return rill::transform_reduce<product>(rill::Sum{}, 0.0, a, b);
}

rill::Stream<double> solve(const rill::Stream<Entry>& matrix, const rill::Stream<double>& b) {
  rill::Stream<double> x(b.shape());
  rill::Stream<double> image(b.shape());
  rill::Stream<double> residual = b.clone();
  rill::Stream<double> direction = b.clone();
  rill::fill(x, 0.0);

  double error = dot(residual, residual);
  const double goal = 1e-20 * error;
  while (error > goal) {
    rill::transform_reduce<term>(rill::Sum{}, image, matrix, direction);
    const double step = error / dot(direction, image);
    rill::run<axpby>(step, direction, 1.0, x);
    rill::run<axpby>(-step, image, 1.0, residual);
    const double last_error = std::exchange(error, dot(residual, residual));
    rill::run<axpby>(1.0, residual, error / last_error, direction);
  }
  return x;
}

int main() {
  const std::int64_t size = 20;
  rill::Stream<Entry> matrix(size, 3);
  rill::Stream<double> b(size, 1);
  rill::run<second_difference>(size, matrix);
  rill::fill(b, 1.0);

  for (const double value : rill::to_vector(solve(matrix, b))) std::cout << value << '\n';
}
