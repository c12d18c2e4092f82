// Blurs an image with a 3 x 3 binomial filter: Index, and a Gather that clamps at the edges.

#include <rill/streams/run.hpp>

#include <iomanip>
#include <iostream>

RILL_KERNEL void checkers(rill::Index at, float& pixel) {
  pixel = (at.y / 3 + at.x / 3) % 2 == 0 ? 0 : 160;
}

RILL_KERNEL void blur(rill::Index at, rill::Gather<float> image, float& pixel) {
  const auto row = [&](std::int64_t y) {
    return image(y, at.x - 1) + 2 * image(y, at.x) + image(y, at.x + 1);
  };
  pixel = (row(at.y - 1) + 2 * row(at.y) + row(at.y + 1)) / 16;
}

int main() {
  rill::Stream<float> image(7, 10);  // rows, columns
  rill::Stream<float> blurred(image.shape());
  rill::run<checkers>(image);
  rill::run<blur>(image, blurred);

  int count = 0;
  for (const float pixel : rill::to_vector(blurred)) {
    std::cout << std::setw(4) << pixel << (++count % blurred.shape().x == 0 ? "\n" : "");
  }
}
