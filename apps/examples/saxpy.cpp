// y = a x + y: a constant, an input, and an output that is updated in place.

#include <rill/streams/run.hpp>

#include <iostream>

RILL_KERNEL void saxpy(float a, float x, float& y) { y += a * x; }

int main() {
  const std::vector<float> host_x{1, 2, 3, 4};
  std::vector<float> host_y{10, 20, 30, 40};

  rill::Stream<float> x(4);
  rill::Stream<float> y(4);
  rill::streamRead(x, host_x);
  rill::streamRead(y, host_y);
  rill::run<saxpy>(0.5f, x, y);
  rill::streamWrite(y, host_y);

  for (const float value : host_y) std::cout << value << '\n';
}
