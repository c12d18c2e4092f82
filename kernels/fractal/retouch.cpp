#include <rill/kernels/fractal/retouch.hpp>
#include <rill/streams/run.hpp>

namespace rill::fractal {
namespace {

RILL_KERNEL glm::ivec4 channels(Pixel pixel) {
  return {pixel & 0xFF, pixel >> 8 & 0xFF, pixel >> 16 & 0xFF, pixel >> 24};
}

RILL_KERNEL void keep_edge(Index at, Pixel own, Gather<Pixel> picture, Push<int, 1> edges) {
  constexpr int visible = 10;
  glm::ivec4 contrast(0);
  RILL_UNROLL
  for (int neighbour = 0; neighbour < 9; ++neighbour) {
    const Pixel other = picture(at.y + neighbour / 3 - 1, at.x + neighbour % 3 - 1);
    contrast = max(contrast, abs(channels(other) - channels(own)));
  }
  if (std::max({contrast.r, contrast.g, contrast.b}) > visible) {
    edges.push(static_cast<int>(at.linear));
  }
}

RILL_KERNEL void add_samples(Index at, int pixel, Table<Pixel> samples, int added, int earlier,
                             ColourSum& sum, Scatter<Pixel> picture) {
  glm::ivec4 total = earlier == 1 ? channels(picture.load(pixel)) : glm::ivec4(sum);
  for (int sample = 0; sample < added; ++sample) total += channels(samples[at.x * added + sample]);
  sum = total;
  const int count = earlier + added;
  const glm::uvec4 mean((total + count / 2) / count);
  picture.store(pixel, mean.r | mean.g << 8 | mean.b << 16 | mean.a << 24);
}

RILL_KERNEL void shade(const Shader& shader, Escape escape, Pixel& colour) {
  colour = shader.is_smooth() ? shader.smooth(escape) : shader.classic(escape);
}

RILL_KERNEL void fetch(Index at, Gather<Pixel> from, glm::vec2 corner, float scale, Pixel& colour) {
  const glm::vec2 place = corner + (glm::vec2(at.x, at.y) + 0.5f) * scale;
  const glm::vec2 last(from.shape().x - 1, from.shape().y - 1);
  const glm::ivec2 nearest(clamp(place, glm::vec2(0), last));
  colour = from.unchecked(nearest.y, nearest.x);
}

glm::vec2 middle_of(const Shape& shape) { return glm::vec2(shape.x, shape.y) / 2.0f; }

}  // namespace

Stream<int> find_edges(const Stream<Pixel>& picture) {
  Stream<int> edges;
  run<keep_edge>(picture, picture, edges);
  return edges;
}

void blend(const View<const int>& pixels, const Stream<Pixel>& samples, int earlier,
           const View<ColourSum>& sums, Stream<Pixel>& picture) {
  run<add_samples>(pixels, samples, static_cast<int>(samples.shape().x), earlier, sums, picture);
}

void blacken(Stream<Pixel>& picture) { fill(picture, black); }

void recolour(const Stream<Escape>& escapes, const Palette& palette, Stream<Pixel>& picture) {
  run<shade>(Shader(palette), escapes, picture);
}

void reproject(const View<const Pixel>& from, glm::vec2 offset, float scale, Stream<Pixel>& to) {
  run<fetch>(from, middle_of(from.shape()) + offset - middle_of(to.shape()) * scale, scale, to);
}

}  // namespace rill::fractal
