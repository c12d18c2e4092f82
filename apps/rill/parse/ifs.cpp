#include "options.hpp"

#include <rill/models/ifs.hpp>

#include <fmt/format.h>

#include <climits>

namespace rill::app {
namespace {

/// "0,0 1,0 0,1": corners of two or three numbers.
bool parse_polygon(std::string_view text, std::vector<glm::dvec3>& corners) {
  for (const std::string& corner : CLI::detail::split_up(std::string(text))) {
    const std::vector<std::string> numbers = CLI::detail::split(corner, ',');
    if (numbers.size() != 2 && numbers.size() != 3) return false;
    glm::dvec3& point = corners.emplace_back(0);
    for (int axis = 0; axis < std::ssize(numbers); ++axis) {
      if (!parse_number(numbers[axis], point[axis]) || !std::isfinite(point[axis])) return false;
    }
  }
  return corners.size() >= 3;
}

bool parse_points(std::string_view text, std::int64_t& points) {
  double number = 0;
  if (!parse_positive(text, number) || number > 1e15 || number != std::floor(number)) return false;
  points = static_cast<std::int64_t>(number);
  return true;
}

void add_expansion(CLI::App& command, IfsJob& job) {
  add_whole(command, "--level", "Apply every map to every piece N times", 0, INT_MAX, job.level);
  auto* shape = add_input(command, "--shape", "The mesh to make the pieces from", job.shape);
  add_value(command, "--polygon", "Or this polygon, such as \"0,0 1,0 0,1\"",
            {"CORNERS", "three or more corners, such as \"0,0 1,0 0,1\""},
            [&](std::string_view text) { return parse_polygon(text, job.polygon); })
      ->excludes(shape);
  command.add_flag("--fit", job.fits_shape, "Move and scale that shape to fit the attractor");
}

void add_chaos_game(CLI::App& command, IfsJob& job) {
  add_value(command, "--points", "Play the chaos game instead (default: 2e7)",
            {"N", "a whole number from 1 to 1e15"},
            [&](std::string_view text) { return parse_points(text, job.points); })
      ->excludes("--level", "--shape", "--polygon");
  add_value(command, "--seed", "Of the game's random numbers (default: 0)",
            {"N", "a whole number from 0 up; the pieces' seed is --shape or --polygon"},
            [&](std::string_view text) { return parse_number(text, job.seed); });
}

void finish_ifs(const CLI::App& command, IfsJob& job) {
  const bool asks_for_game = command.count("--points") + command.count("--seed") > 0;
  finish_scene(command, job, asks_for_game);
  if (job.source == "-") job.source = "/dev/stdin";
  job.is_built_in = std::ranges::contains(built_in_systems(), job.source, &IfsEntry::name);
  const bool has_shape = command.count("--shape") + command.count("--polygon") > 0;
  const bool asks_for_pieces = job.level || has_shape || job.mesh_format;
  job.plays_chaos_game = !asks_for_pieces && (asks_for_game || !job.is_built_in);
  if (job.mesh_format && command.count("--points") > 0) {
    throw CLI::ValidationError("--points", "it makes a picture; for a mesh use --level");
  }
  if (job.fits_shape && !has_shape) throw CLI::RequiresError("--fit", "--shape or --polygon");
  if (job.is_built_in && job.system) throw CLI::RequiresError("--system", "a file to pick from");
}

}  // namespace

void add_ifs(CLI::App& app, Request& request) {
  CLI::App& command =
      add_command(app, request, "ifs", "Draw an iterated function system, or write its geometry",
                  "A built-in system is expanded, and a file's is drawn by the chaos game, unless\n"
                  "an option asks for the other.\n\n"
                  "Examples:\n"
                  "  rill ifs sierpinski\n"
                  "  rill ifs menger --level 4 -o sponge.ply\n"
                  "  rill ifs fern --points 1e8 -o fern.png\n"
                  "  rill ifs fractint.ifs --system coral");
  const auto job = std::make_shared<IfsJob>();
  std::string names;
  for (const IfsEntry& entry : built_in_systems()) names += entry.name + ", ";
  command.add_option("source", job->source, names + "or a Fractint .ifs file")
      ->required()
      ->type_name("NAME|FILE");
  command
      .add_option_function<std::string>(
          "--system", [=](const std::string& name) { job->system = name; },
          "Which of the file's systems (default: the first)")
      ->type_name("NAME");
  add_expansion(command, *job);
  add_chaos_game(command, *job);
  add_scene(command, *job);
  command.callback([=, &command, &request] {
    finish_ifs(command, *job);
    request.job = *job;
  });
}

}  // namespace rill::app
