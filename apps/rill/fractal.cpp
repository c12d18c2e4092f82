#include "fractal.hpp"

#include "scene_file.hpp"

#include <rill/kernels/fractal/fractal.hpp>
#include <rill/models/output_file.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

/// Typical of many views. A single one may take four times as long, or a fraction.
Workload workload_of(const Location& location, const FractalOptions& options) {
  const Precision precision = options.precision;
  const double pixels = static_cast<double>(options.size.x) * options.size.y;
  const double steps = std::max(0.0, 30 * std::sqrt(location.limit()) - 600);
  double seconds_a_step = 1.5e-9;
  if (precision == Precision::in_floats) seconds_a_step = 0.3e-9;
  if (precision == Precision::in_doubles) seconds_a_step = 0.6e-9;
  return {pixels * (options.samples + 3) / 4 * (15e-9 + steps * seconds_a_step), 4 * pixels};
}

}  // namespace

Location location_of(const FractalJob& job) {
  const auto apply_options = [&](Location& location) {
    location.is_julia |= job.constant.has_value();
    location.constant = job.constant.value_or(location.constant);
    location.centre = job.centre.value_or(location.centre);
    location.width = job.width.value_or(location.width);
    if (job.iterations) location.iterations = job.iterations;
  };
  if (job.file.empty()) {
    Location location = job.constant ? Location::julia() : Location();
    apply_options(location);
    return location;
  }
  const LocationFile file = read_location(job.file, job.options.size, apply_options);
  for (const std::string& note : file.notes) say(note);
  return file.location;
}

std::string_view set_name(const Location& location) {
  return location.is_julia ? "Julia" : "Mandelbrot";
}

std::string_view precision_name(Precision precision) {
  return precision_names.at(static_cast<std::size_t>(precision));
}

nlohmann::ordered_json fractal_facts(const Location& location, const FractalOptions& options,
                                     const Context& context) {
  const auto parts = [](const DecimalPoint& point) {
    return nlohmann::ordered_json::array({point.re.text(), point.im.text()});
  };
  return {{"center", parts(location.centre)},
          {"width", location.width.text()},
          {"julia", location.is_julia ? parts(location.constant) : nullptr},
          {"iterations", location.limit()},
          {"precision", precision_name(precision_for(location, options))},
          {"samples", options.samples},
          {"size", {options.size.x, options.size.y}},
          {"backend", backend_name(context.backend())}};
}

Report run_fractal(const FractalJob& job, BackendChoice backend) {
  if (job.output.empty()) return explore(job, backend);
  check_writable(job.output);
  const Location location = location_of(job);
  FractalOptions options = job.options;
  const Precision precision = options.precision = precision_for(location, options);
  options.samples = job.samples.value_or(precision == Precision::deep ? 4 : 16);

  const Context context = choose_context(backend, workload_of(location, options));
  const ScopedContext scope(context);
  const std::string subject =
      fmt::format("{}x{}, {} set, width {}, {}, {} precision", options.size.x, options.size.y,
                  set_name(location), location.width.cut_to(4).text(),
                  counted(location.limit(), "iteration", "iterations"), precision_name(precision));
  return write_scene(
      {job.output, std::nullopt}, subject, fractal_facts(location, options, context),
      [&](const Progress& progress) { save_fractal(job.output, location, options, progress); });
}

}  // namespace rill::app
