#include "options.hpp"

#include <rill/models/formats/endings.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/picture.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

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

}  // namespace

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
    // "-o,--output" goes by its last name.
    throw CLI::ValidationError(name.substr(name.rfind(',') + 1),
                               fmt::format("'{}' is not {}", text, expected.words));
  };
  return command.add_option_function<std::string>(name, parse, description)
      ->type_name(expected.type);
}

CLI::Option* add_input(CLI::App& command, const std::string& name, const std::string& description,
                       std::filesystem::path& path) {
  return add_value(command, name, description, {"FILE", "the name of a file"},
                   [&](std::string_view text) {
                     path = text == "-" ? "/dev/stdin" : text;
                     return !text.empty();
                   });
}

CLI::Option* add_whole(CLI::App& command, const std::string& name, const std::string& description,
                       int least, int most, std::optional<int>& number) {
  return add_value(command, name, description,
                   {"N", fmt::format("a whole number from {} to {}", least, most)},
                   [=, &number](std::string_view text) {
                     int& value = number.emplace();
                     return parse_number(text, value) && value >= least && value <= most;
                   });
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

void add_picture(CLI::App& command, std::filesystem::path& output, glm::ivec2& size) {
  add_value(command, "-o,--output", "Write a PNG or PPM picture, with no window",
            {"FILE", "a name that ends in .png or .ppm"}, [&](std::string_view text) {
              output = text;
              return is_picture_name(output) || is_written_directly(output);
            });
  add_size(command, size);
}

void add_picture_or_mesh(CLI::App& command, std::filesystem::path& output, glm::ivec2& size) {
  command.add_option("-o,--output", output, "Write a PNG picture or a mesh, with no window")
      ->type_name("FILE");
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

bool is_mesh_output(const CLI::App& command, const std::filesystem::path& output, bool by_default) {
  if (command.count("--output") == 0 || is_picture_name(output)) return false;
  if (output == "-" || formats::format_of_ending(output)) return true;
  if (is_written_directly(output)) return by_default;
  throw CLI::ValidationError("--output",
                             "the name must end in .png, .ppm, .ply, .obj, .stl or .off");
}

void add_scene(CLI::App& command, SceneJob& job) {
  add_picture_or_mesh(command, job.output, job.size);
  command.add_flag("--ascii", job.prefers_ascii, "Write PLY or STL as text");
}

void finish_scene(const CLI::App& command, SceneJob& job, bool asks_for_picture) {
  asks_for_picture |= command.count("--size") > 0;
  if (!is_mesh_output(command, job.output, !asks_for_picture)) return;
  job.mesh_format = mesh_format_for(job.output, job.prefers_ascii);
}

}  // namespace rill::app
