#include "files.hpp"
#include "fractal.hpp"
#include "plot.hpp"
#include "shapes.hpp"
#include "streams.hpp"
#include "subdivision.hpp"
#include "viewer.hpp"

#include <rill/kernels/subdivision/subdivide.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

namespace rill::bench {
namespace {

namespace fs = std::filesystem;

struct Case {
  fs::path file;
  SubdivideOptions options;

  std::string title() const {
    const std::string name = file.stem().string();
    if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
      return fmt::format("{} --levels {}", name, uniform->levels);
    }
    const auto& adaptive = std::get<Adaptive>(options.refinement);
    return fmt::format("{} --{} {:g}%", name,
                       adaptive.criterion == Criterion::tolerance ? "tolerance" : "edge-length",
                       adaptive.bound.value * 100);
  }
};

SubdivideOptions levels(int count) { return {Uniform{count}}; }
SubdivideOptions edges(double share) { return {Adaptive{Criterion::edge_length, percent(share)}}; }
SubdivideOptions within(double share) { return {Adaptive{Criterion::tolerance, percent(share)}}; }

/// Those of docs/performance.md.
std::vector<Case> published_cases(const fs::path& models) {
  const fs::path koala = models / "koala.ply";
  return {{koala, levels(2)},    {koala, levels(3)},
          {koala, levels(4)},    {models / "spot.ply", levels(5)},
          {koala, edges(0.1)},   {koala, edges(0.05)},
          {koala, within(0.01)}, {models / "spot_control.ply", within(0.001)}};
}

/// Each mode, at a size of a few million triangles.
std::vector<Case> cases_for(const std::vector<fs::path>& files) {
  std::vector<Case> cases;
  for (const fs::path& file : files) {
    const auto faces = static_cast<double>(read_mesh(file).mesh.triangles.size());
    const int count = std::max(1, static_cast<int>(std::log2(8e6 / std::max(1.0, faces)) / 2));
    cases.insert(cases.end(), {{file, levels(count)}, {file, edges(0.1)}, {file, within(0.001)}});
  }
  return cases;
}

std::vector<Context> contexts() {
  if (const auto backend = requested_backend()) return {Context(*backend)};
  std::vector<Context> all{Context(Backend::cpu)};
  if (const Context best = Context::best(); best != all[0]) all.push_back(best);
  return all;
}

/// What to time instead of plain subdivision.
struct Aspects {
  bool attributes = false, animation = false, formats = false;
};

void time_case(const Case& each, Aspects aspects, const std::vector<Context>& all) {
  const auto* uniform = std::get_if<Uniform>(&each.options.refinement);
  if (aspects.animation && uniform == nullptr) return;
  fmt::print("\n{}\n", each.title());
  Mesh read = read_mesh(each.file).mesh;
  const Mesh mesh{std::move(read.positions), std::move(read.triangles)};
  if (aspects.formats) {
    time_files(subdivide(mesh, each.options).mesh);
    return;
  }
  for (const Context& context : all) {
    if (aspects.attributes) time_attributes(context, mesh, each.options);
    if (aspects.animation) time_animation(context, mesh, uniform->levels);
    if (!aspects.attributes && !aspects.animation) time_subdivision(context, mesh, each.options);
  }
}

int run_program(int count, char** arguments) {
  CLI::App app("Times Rill beside its peers", "rill-bench");
  app.footer("RILL_BACKEND=cpu or cuda times that back end alone.");
  std::vector<fs::path> files{RILL_SAMPLES "/creature.ply"};
  fs::path models;
  std::string filter;
  auto* own = app.add_option("files", files, "Models to time (default: a sample)");
  app.add_option("--published", models, "Time the published cases, whose models are in this folder")
      ->excludes(own);
  app.add_option("--only", filter, "Time only the cases whose title has this text");
  bool streams = false;
  app.add_flag("--streams", streams,
               "Time stream operations instead, beside Thrust, CUB and oneTBB");
  bool fractals = false;
  app.add_flag("--fractal", fractals, "Time fractals instead, beside a plain loop");
  bool ifs = false;
  app.add_flag("--ifs", ifs, "Time IFS expansion and the chaos game instead");
  bool heightfield = false;
  app.add_flag("--heightfield", heightfield, "Time height fields instead");
  Aspects aspects;
  app.add_flag("--attributes", aspects.attributes,
               "Time the cases with normals, colours, UVs and creases");
  app.add_flag("--animation", aspects.animation, "Time frames of the uniform cases");
#ifdef RILL_HAS_VIEWER
  bool frames = false;
  app.add_flag("--viewer", frames, "Time the viewer's frames instead");
  bool plots = false;
  app.add_flag("--plot", plots, "Time plots of 100M points instead");
#endif
  app.add_flag("--formats", aspects.formats, "Time reading and writing the results, beside assimp");
  CLI11_PARSE(app, count, arguments);

  const std::vector<Context> all = contexts();
  for (const Context& context : all) {
    fmt::print("{}: {}\n", backend_name(context.backend()), context.device_name());
  }
  if (fractals) {
    for (const Context& context : all) time_fractals(context, filter);
    return 0;
  }
  if (ifs) std::ranges::for_each(all, time_ifs);
  if (heightfield) std::ranges::for_each(all, time_heightfield);
  if (ifs || heightfield) return 0;
  if (streams) {
    for (const Context& context : all) time_streams(context, filter);
    return 0;
  }
#ifdef RILL_HAS_VIEWER
  if (plots) {
    for (const Context& context : all) time_plot(context);
    return 0;
  }
  if (frames) {
    for (const fs::path& file : files) {
      fmt::print("\n{}\n", file.stem().string());
      for (const Context& context : all) time_viewer(context, read_mesh(file).mesh);
    }
    return 0;
  }
#endif
  for (const Case& each : models.empty() ? cases_for(files) : published_cases(models)) {
    if (each.title().find(filter) != std::string::npos) time_case(each, aspects, all);
  }
  return 0;
}

}  // namespace
}  // namespace rill::bench

int main(int count, char** arguments) {
  try {
    return rill::bench::run_program(count, arguments);
  } catch (const std::exception& error) {
    std::cerr << "rill-bench: " << error.what() << '\n';
    return 1;
  }
}
