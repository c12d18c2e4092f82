#include "options.hpp"

#include <fmt/format.h>

namespace rill::app {
namespace {

bool is_in_range(const std::optional<Decimal>& number) {
  return number && std::abs(number->to_double()) <= Location::largest_number;
}

void add_point(CLI::App& command, const std::string& name, const std::string& description,
               std::optional<DecimalPoint>& point) {
  add_value(command, name, description,
            {"RE,IM", "two numbers such as -0.75,0.1, of at most a million in size"},
            [&](std::string_view text) {
              const std::vector<std::string> parts = CLI::detail::split(std::string(text), ',');
              if (parts.size() != 2 || text.ends_with(',')) return false;
              const auto re = Decimal::parse(CLI::detail::trim_copy(parts[0]));
              const auto im = Decimal::parse(CLI::detail::trim_copy(parts[1]));
              if (!is_in_range(re) || !is_in_range(im)) return false;
              point = {*re, *im};
              return true;
            });
}

}  // namespace

void add_fractal(CLI::App& app, Request& request) {
  CLI::App& command = add_command(
      app, request, "fractal", "Explore the Mandelbrot set or a Julia set, to any depth",
      "Examples:\n"
      "  rill fractal\n"
      "  rill fractal --julia -0.8,0.156 --palette fire -o julia.png --size 1920x1080\n"
      "  rill fractal --center 0,1 --width 1e-400 -o deep.png\n"
      "  rill fractal deep.png");
  const auto job = std::make_shared<FractalJob>();
  add_input(command, "location",
            "A params.txt, .kfr, .f3.toml or saved PNG to start from; options override it",
            job->file);
  add_picture(command, job->output, job->options.size);
  add_point(command, "--julia", "Draw the Julia set of this constant", job->constant);
  add_point(command, "--center", "The middle of the view, with any number of digits", job->centre);
  add_value(command, "--width", "The width of the view (default: 3.2)",
            {"W", fmt::format("a number from 1e-{} to a million", Decimal::most_places)},
            [=](std::string_view text) {
              job->width = Decimal::parse(text);
              return is_in_range(job->width) && job->width->sign() > 0;
            });
  add_whole(command, "--iterations", "The limit (default: 512, and more as the view narrows)", 1,
            Location::most_iterations, job->iterations);
  add_whole(command, "--samples", "For each pixel at an edge (default: see the manual)", 1,
            FractalOptions::most_samples, job->samples);
  add_choice(command, "--precision", "The arithmetic (default: chosen from the zoom)",
             precision_names,
             [=](int place) { job->options.precision = static_cast<Precision>(place); });
  add_choice(command, "--palette", "The colours; classic is that of NVIDIA's sample",
             Palette::names,
             [=](int place) { job->options.palette.kind = static_cast<Palette::Kind>(place); });
  command.callback([=, &request] { request.job = *job; });
}

}  // namespace rill::app
