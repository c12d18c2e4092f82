// Animates a wave with a kernel that writes straight into GL's buffers.
// With -o FILE.png it draws one frame to that file, and needs no display.

#include <rill/streams/run.hpp>
#include <rill/viewer/viewer.hpp>

#include <iostream>

using namespace rill::viewer;

RILL_KERNEL void wave(float time, glm::vec2 at, glm::vec3& position, glm::vec3& normal) {
  const glm::vec2 phase = 6.0f * at + time;
  position = {at.x, 0.15f * std::sin(phase.x) * std::cos(phase.y), at.y};
  normal = {-0.9f * std::cos(phase.x) * std::cos(phase.y), 1,
            0.9f * std::sin(phase.x) * std::sin(phase.y)};
}

int main(int count, char** arguments) try {
  const bool has_output = count == 3 && std::string_view(arguments[1]) == "-o";
  Viewer viewer({.title = "rill: wave", .output = has_output ? arguments[2] : ""});
  const rill::Shape grid(128, 128);
  Drawable surface(viewer);
  surface.triangles.assign(grid_triangles(grid));

  viewer.show([&](Frame& frame) {
    rill::run<wave>(static_cast<float>(frame.time),
                    rill::ramp(grid.y, grid.x, glm::vec2(-1), glm::vec2(1)),
                    surface.positions.map(grid), surface.normals.map(grid));
    frame.again = true;
  });
} catch (const rill::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
