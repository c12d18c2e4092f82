// The Haar wavelet transform, which leaves the mean and then the details from coarse to fine:
// domains as outputs and as a Gather.

#include <rill/streams/run.hpp>

#include <iostream>

RILL_KERNEL void haar(rill::Index at, rill::Gather<float> signal, float& mean, float& detail) {
  const float left = signal(2 * at.x);
  const float right = signal(2 * at.x + 1);
  mean = (left + right) / 2;
  detail = (left - right) / 2;
}

int main() {
  rill::Stream<float> signal = rill::to_stream(std::vector<float>{9, 7, 3, 5, 6, 10, 2, 7});
  rill::Stream<float> result(signal.shape());

  for (std::int64_t size = signal.size(); size > 1; size /= 2) {
    const std::int64_t half = size / 2;
    rill::run<haar>(signal.domain(0, size), result.domain(0, half), result.domain(half, size));
    rill::copy_stream(result.domain(0, half), signal.domain(0, half));
  }

  for (const float value : rill::to_vector(result)) std::cout << value << '\n';
}
