#include "options.hpp"

namespace rill::app {

void add_heightfield(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, request, "heightfield", "Raise a picture into a surface",
                  "Examples:\n"
                  "  rill heightfield\n"
                  "  rill heightfield terrain.png --scale 0.3 -o terrain.ply\n"
                  "  rill heightfield photo.jpg --sobel --gain 0.5 --scale 0.1 --keep-aspect");
  const auto job = std::make_shared<HeightfieldJob>();
  HeightOptions& options = job->options;
  auto* image = add_input(
      command, "image", "A PNG, JPEG, BMP, TGA, PGM or PPM picture (default: a wave)", job->image);
  const auto add_number = [&](const char* name, const char* description, auto& number) {
    return add_value(command, name, description, {"NUMBER", "a number from -1e12 to 1e12"},
                     [&](std::string_view text) {
                       return parse_number(text, number) && std::abs(number) <= 1e12;
                     });
  };
  add_number("--scale", "The height of white, on a surface 2 wide (default: 1)", options.scale);
  auto* sobel =
      command.add_flag("--sobel", options.sobel, "Raise the picture's edges instead")->needs(image);
  add_value(command, "--gain", "Multiplies the edges' strength (default: 1)",
            {"NUMBER", "a number above zero"},
            [&](std::string_view text) {
              return parse_number(text, options.gain) && std::isfinite(options.gain) &&
                     options.gain > 0;
            })
      ->needs(sobel);
  command.add_flag("--keep-aspect", options.keeps_aspect,
                   "Make the cells square, rather than the surface");
  add_number("--time", "The wave's time at the start, in seconds", job->time)->excludes(image);
  command.add_flag("--wireframe", job->wireframe, "Outline the triangles");
  command.add_flag("--normals", job->normals, "Write normals with the mesh");
  add_scene(command, *job);
  command.callback([=, &command, &request] {
    finish_scene(command, *job);
    request.job = *job;
  });
}

}  // namespace rill::app
