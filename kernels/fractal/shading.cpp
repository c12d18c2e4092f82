#include <rill/kernels/fractal/shading.hpp>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include <algorithm>

namespace rill::fractal {
namespace {

using Keys = std::array<glm::vec3, 8>;

/// Colours at even steps round the cycle.
Keys keys_of(Palette::Kind kind) {
  if (kind == Palette::fire) {
    return {{{40, 6, 36},
             {20, 4, 24},
             {92, 14, 60},
             {196, 44, 40},
             {250, 140, 24},
             {255, 240, 170},
             {226, 120, 60},
             {120, 30, 80}}};
  }
  if (kind == Palette::grey) {
    Keys keys{};
    std::ranges::transform(std::array{54, 24, 54, 136, 216, 248, 216, 136}, keys.begin(),
                           [](int level) { return glm::vec3(static_cast<float>(level)); });
    return keys;
  }
  return {{{58, 18, 44},
           {6, 12, 52},
           {14, 52, 128},
           {46, 140, 204},
           {226, 244, 244},
           {255, 214, 96},
           {238, 132, 24},
           {150, 50, 30}}};
}

/// A Catmull-Rom spline through the keys.
glm::vec3 colour_at(const Keys& keys, float place) {
  const float t = glm::fract(place);
  const auto key = [&](int step) {
    return keys[(static_cast<int>(place) + step + keys.size()) % keys.size()];
  };
  const glm::vec3 chord = key(1) - key(0);
  const glm::vec3 bend =
      glm::mix((key(1) - key(-1)) / 2.0f - chord, chord - (key(2) - key(0)) / 2.0f, t);
  return clamp(key(0) + t * chord + t * (1 - t) * bend, 0.0f, 255.0f);
}

}  // namespace

Shader::Shader(const Palette& palette)
    : is_smooth_(palette.kind != Palette::classic),
      shift_(palette.shift),
      red_and_blue_(palette.multipliers.r | palette.multipliers.b << 16),
      green_(palette.multipliers.g << 8) {
  const Keys keys = keys_of(palette.kind);
  for (int stop = 0; stop < stops; ++stop) {
    const glm::uvec3 colour(colour_at(keys, static_cast<float>(stop * keys.size()) / stops));
    gradient_[stop] = colour.r | colour.g << 8 | colour.b << 16;
  }
}

}  // namespace rill::fractal
