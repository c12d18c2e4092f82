#pragma once

// What the commands' parsers share. Each command adds itself, and fills in the request once all of
// the command line is parsed.

#include "../jobs.hpp"

#include <CLI/CLI.hpp>

#include <charconv>

namespace rill::app {

void add_subdivide(CLI::App& app, Request& request);
void add_view(CLI::App& app, Request& request);
void add_ifs(CLI::App& app, Request& request);
void add_heightfield(CLI::App& app, Request& request);
void add_fractal(CLI::App& app, Request& request);
void add_plot(CLI::App& app, Request& request);
void add_info(CLI::App& app, Request& request);

/// With the options that every command has.
CLI::App& add_command(CLI::App& app, Request& request, const std::string& name,
                      const std::string& description, const std::string& examples);

/// Whether all of the text is a decimal number. CLI11's own conversion would read "010" as octal.
template <class Number>
bool parse_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

bool parse_positive(std::string_view text, double& number);

/// What an option's value must be.
struct Expected {
  std::string type, words;
};

/// `take` stores the value, and returns whether it is as expected.
CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& description,
                       const Expected& expected, const std::function<bool(std::string_view)>& take);

/// A file to read, where "-" is standard input. An empty name, as an unset shell variable gives, is
/// wrong usage, and so stands for none in a job.
CLI::Option* add_input(CLI::App& command, const std::string& name, const std::string& description,
                       std::filesystem::path& path);

/// An option whose value is a whole number from `least` to `most`.
CLI::Option* add_whole(CLI::App& command, const std::string& name, const std::string& description,
                       int least, int most, std::optional<int>& number);

/// `take` hears the place of the name that is given.
void add_choice(CLI::App& command, const std::string& name, const std::string& description,
                std::span<const char* const> names, const std::function<void(int)>& take);

/// Adds --size, whose default is `size` as it is now, and an --output that must be a picture.
void add_picture(CLI::App& command, std::filesystem::path& output, glm::ivec2& size);

/// Likewise, but --output may be a mesh too.
void add_picture_or_mesh(CLI::App& command, std::filesystem::path& output, glm::ivec2& size);

/// The format that --output names. "-" becomes standard output, in BrookGPU's text.
MeshFormat mesh_format_for(std::filesystem::path& output, bool prefers_ascii);

/// Whether --output is given and is a mesh, rather than a picture. Its ending tells or, for a
/// device or a pipe that has none, `by_default`. Any other name is wrong usage.
bool is_mesh_output(const CLI::App& command, const std::filesystem::path& output, bool by_default);

/// Adds --output, --size and --ascii. Once all is parsed, `finish_scene` sets the format.
void add_scene(CLI::App& command, SceneJob& job);
void finish_scene(const CLI::App& command, SceneJob& job, bool asks_for_picture = false);

}  // namespace rill::app
