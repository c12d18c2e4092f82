// Lists the prime factors of some numbers: a Push, which takes any number of values and keeps their
// order.

#include <rill/streams/run.hpp>

#include <iostream>

RILL_KERNEL void factorise(int number, rill::Push<int> factors) {
  for (int factor = 2; factor <= number / factor; ++factor) {
    for (; number % factor == 0; number /= factor) factors.push(factor);
  }
  if (number > 1) factors.push(number);
}

int main() {
  const rill::Stream<int> numbers = rill::to_stream(std::vector{12, 1, 97, 1001});
  rill::Stream<int> factors;
  rill::run<factorise>(numbers, factors);  // 2 2 3 97 7 11 13

  for (const int factor : rill::to_vector(factors)) std::cout << factor << '\n';
}
