#include "options.hpp"

#include <rill/models/formats/endings.hpp>
#include <rill/models/picture.hpp>

#include <fmt/format.h>

namespace rill::app {

CLI::App& add_command(CLI::App& app, Request& request, const std::string& name,
                      const std::string& description, const std::string& examples) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.footer(examples);
  const std::string group = "Options of every command";
  command
      .add_option("--backend", request.backend, "Where to compute; auto also heeds RILL_BACKEND")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->group(group);
  command.add_flag("--json", request.json, "Print the result as one JSON object")->group(group);
  command.add_flag("--profile", request.profile, "Time each kernel")->group(group);
  return command;
}

bool parse_positive(std::string_view text, double& number) {
  return parse_number(text, number) && std::isfinite(number) && number > 0;
}

CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& description,
                       const Expected& expected,
                       const std::function<bool(std::string_view)>& take) {
  const auto parse = [=](const std::string& text) {
    if (take(text)) return;
    throw CLI::ValidationError(name, fmt::format("'{}' is not {}", text, expected.words));
  };
  return command.add_option_function<std::string>(name, parse, description)
      ->type_name(expected.type);
}

void add_choice(CLI::App& command, const std::string& name, const std::string& description,
                std::span<const char* const> names, const std::function<void(int)>& take) {
  const std::string all = fmt::format("{}", fmt::join(names, "|"));
  add_value(command, name, description, {all, "one of " + all}, [=](std::string_view text) {
    const auto found = std::ranges::find(names, text);
    if (found != names.end()) take(static_cast<int>(found - names.begin()));
    return found != names.end();
  });
}

void add_size(CLI::App& command, glm::ivec2& size) {
  constexpr int longest = PictureWriter::longest_side;
  add_value(command, "--size",
            fmt::format("The size of the picture or the window (default: {}x{})", size.x, size.y),
            {"WxH", fmt::format("a size such as 1920x1080, up to {} a side", longest)},
            [&](std::string_view text) {
              const std::size_t cross = text.find('x');
              return cross != std::string::npos && parse_number(text.substr(0, cross), size.x) &&
                     parse_number(text.substr(cross + 1), size.y) && std::min(size.x, size.y) > 0 &&
                     std::max(size.x, size.y) <= longest;
            });
}

void add_picture(CLI::App& command, std::filesystem::path& output, glm::ivec2& size) {
  add_value(command, "-o,--output", "Write a PNG or PPM picture, with no window",
            {"FILE", "a name that ends in .png or .ppm"},
            [&](std::string_view text) { return is_picture_name(output = text); });
  add_size(command, size);
}

MeshFormat mesh_format_for(std::filesystem::path& output, bool prefers_ascii) {
  if (output == "-") {
    output = "/dev/stdout";
    return MeshFormat::brook_text;
  }
  try {
    return output_format(output, prefers_ascii);
  } catch (const ArgumentError& error) {
    throw CLI::ValidationError("--output", error.what());
  }
}

bool names_a_mesh(const CLI::App& command, const std::filesystem::path& output) {
  if (command.count("--output") == 0 || is_picture_name(output)) return false;
  if (output == "-" || formats::format_of_ending(output)) return true;
  throw CLI::ValidationError("--output",
                             "the name must end in .png, .ppm, .ply, .obj, .stl or .off");
}

void add_scene(CLI::App& command, SceneJob& job) {
  command.add_option("-o,--output", job.output, "Write a PNG picture or a mesh, with no window")
      ->type_name("FILE");
  add_size(command, job.size);
  command.add_flag("--ascii")->description("Write PLY or STL as text");
}

void finish_scene(const CLI::App& command, SceneJob& job) {
  if (!names_a_mesh(command, job.output)) return;
  job.mesh_format = mesh_format_for(job.output, command.count("--ascii") > 0);
}

}  // namespace rill::app
