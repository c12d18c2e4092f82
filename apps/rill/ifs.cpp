#include "ifs.hpp"

#include "scene_file.hpp"

#include <rill/models/file_error.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

Report write_chaos_game(const IfsJob& job, const Attractor& attractor) {
  const Ifs& ifs = attractor.system;
  ChaosGame game(attractor, job.size, job.seed);
  nlohmann::ordered_json facts = facts_of(ifs, job.points, job.seed);
  facts["size"] = {job.size.x, job.size.y};
  const std::string subject =
      fmt::format("{}x{}, {}", job.size.x, job.size.y, describe(ifs, job.points));
  return write_scene(job, subject, facts, [&](const Progress& progress) {
    const Context context = Context::current();
    const std::int64_t batch = context.backend() == Backend::cpu ? 1 << 26 : 1 << 30;
    while (game.played() < job.points) {
      game.play(std::min(batch, job.points - game.played()));
      context.wait();
      progress(static_cast<double>(game.played()) / static_cast<double>(job.points));
    }
    write_picture(job.output, game.picture());
  });
}

}  // namespace

IfsSource::IfsSource(const IfsJob& job) : fits_shape(job.fits_shape) {
  std::error_code ignored;
  const bool is_file = !job.is_built_in && (job.source.find_first_of("./") != std::string::npos ||
                                            std::filesystem::exists(job.source, ignored));
  entries = is_file ? read_ifs(job.source) : built_in_systems();
  if (job.system || !is_file) {
    const IfsEntry& entry = find_system(entries, is_file ? job.system.value_or("") : job.source);
    chosen = static_cast<int>(&entry - entries.data());
  } else if (entries.size() > 1) {
    say(fmt::format("this is the first of {} systems; --system NAME picks another",
                    entries.size()));
  }

  if (!job.polygon.empty()) shape = polygon_seed(job.polygon);
  if (job.shape.empty()) return;
  if (shape.emplace(read_model(job.shape).mesh).triangles.empty()) {
    throw_file_error(job.shape, "it has no faces to copy");
  }
}

Attractor IfsSource::make(int place, const std::function<void(std::string_view)>& tell) const {
  Attractor attractor(entries[place].make());
  Ifs& ifs = attractor.system;
  const auto negative = std::ranges::find_if(ifs.maps, [](auto& map) { return map.weight < 0; });
  if (negative != ifs.maps.end()) {
    tell(fmt::format("map {} of {} has a negative probability, so the chaos game leaves it out",
                     negative - ifs.maps.begin() + 1, ifs.maps.size()));
  }
  if (shape) ifs.seed = fits_shape ? fitted_seed(*shape, attractor) : *shape;
  const auto triangles = static_cast<double>(std::max<std::size_t>(ifs.seed.triangles.size(), 12));
  ifs.level =
      std::min(ifs.level.value_or(level_within(ifs, 2e4)), level_within(ifs, 2e6 / triangles));
  return attractor;
}

int level_within(const Ifs& ifs, double pieces) {
  const double maps = std::max(2.0, static_cast<double>(ifs.maps.size()));
  return std::max(0, static_cast<int>(std::log(pieces) / std::log(maps)));
}

int level_of(const IfsJob& job, const Ifs& ifs) {
  return job.level.value_or(ifs.level.value_or(0));
}

Workload workload_of(const IfsJob& job, const Ifs& ifs) {
  if (job.plays_chaos_game) return {static_cast<double>(job.points) / 40e6};
  const double vertices = std::pow(ifs.maps.size(), level_of(job, ifs)) *
                          std::max(4.0, static_cast<double>(ifs.seed.vertex_count()));
  return {vertices / 150e6, 24 * vertices};
}

std::string describe(const Ifs& ifs, const IfsExpansion& expansion) {
  return fmt::format("{}, level {}, {}, {}", ifs.name, expansion.level(),
                     counted(expansion.pieces(), "piece", "pieces"),
                     counted(expansion.triangle_count(), "triangle", "triangles"));
}

std::string describe(const Ifs& ifs, std::int64_t points) {
  return fmt::format("{}, {}", ifs.name, counted(points, "point", "points"));
}

nlohmann::ordered_json facts_of(const Ifs& ifs, const IfsExpansion& expansion) {
  return {{"system", printable(ifs.name)},        {"maps", ifs.maps.size()},
          {"level", expansion.level()},           {"pieces", expansion.pieces()},
          {"vertices", expansion.vertex_count()}, {"triangles", expansion.triangle_count()}};
}

nlohmann::ordered_json facts_of(const Ifs& ifs, std::int64_t points, std::uint64_t seed) {
  return {{"system", printable(ifs.name)},
          {"maps", ifs.maps.size()},
          {"points", points},
          {"seed", seed}};
}

Report run_ifs(const IfsJob& job, BackendChoice backend) {
  if (job.output.empty() || !(job.mesh_format || job.plays_chaos_game)) {
    return show_ifs(job, backend);
  }
  check_writable(job.output);
  const IfsSource source(job);
  const Attractor attractor = source.make(source.chosen, say);
  const Ifs& ifs = attractor.system;
  const ScopedContext scope(choose_context(backend, workload_of(job, ifs)));
  if (!job.mesh_format) return write_chaos_game(job, attractor);

  const IfsExpansion expansion(attractor, level_of(job, ifs));
  return write_scene(job, describe(ifs, expansion), facts_of(ifs, expansion),
                     [&, format = *job.mesh_format](const Progress& progress) {
                       write_expansion(job.output, expansion, format, progress);
                     });
}

}  // namespace rill::app
