#include "models.hpp"
#include "opensubdiv.hpp"
#include "suites.hpp"

#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

#include <fmt/format.h>

namespace rill::bench {
namespace {

Refinement edges(double share) { return Adaptive{Criterion::edge_length, percent(share)}; }
Refinement within(double share) { return Adaptive{Criterion::tolerance, percent(share)}; }

std::string title_of(const std::string& model, const Refinement& refinement) {
  if (const auto* uniform = std::get_if<Uniform>(&refinement)) {
    return fmt::format("subdivide {} --levels {}", model, uniform->levels);
  }
  const auto& adaptive = std::get<Adaptive>(refinement);
  return fmt::format("subdivide {} --{} {:g}%", model,
                     adaptive.criterion == Criterion::tolerance ? "tolerance" : "edge-length",
                     adaptive.bound.value * 100);
}

/// OpenSubdiv takes no dirty mesh, so it is spared the cleaning.
Mesh cleaned(const Mesh& mesh) { return subdivide(mesh, {Uniform{0}}).mesh; }

int levels_for(const Mesh& mesh) {
  const auto faces = static_cast<double>(mesh.triangles.size());
  return static_cast<int>(std::log2(1e7 / std::max(1.0, faces)) / 2);
}

/// On the GPU, the area must be the CPU's. On the CPU, it must be near that of the limit
/// surface, sampled at about ten million triangles.
void expect_area(Row& row, const Mesh& mesh, const SubdivideOptions& options) {
  const bool is_exact = is_on_gpu();
  const ScopedContext on_cpu(Backend::cpu);
  SubdivideOptions other = options;
  if (!is_exact) other.refinement = Uniform{levels_for(mesh), true};
  row.expect(area_of(subdivide(mesh, other).mesh), is_exact ? 0 : 0.01);
}

/// It has no adaptive tessellation. The nearest is a fixed rate, scaled to as many triangles.
void race_opensubdiv(Row& row, const Mesh& mesh, const Refinement& refinement, double triangles) {
  const Mesh clean = cleaned(mesh);
  Mesh theirs;
  if (const auto* uniform = std::get_if<Uniform>(&refinement)) {
    row.peer("OpenSubdiv", [&] { theirs = opensubdiv::subdivide(clean, *uniform); });
    row.expect(area_of(theirs), 1e-5);
    return;
  }
  const auto faces = static_cast<double>(clean.triangles.size());
  const auto rate = std::bit_floor(static_cast<unsigned>(std::sqrt(triangles / faces)));
  row.peer(
      "OpenSubdiv Bfr", [&] { theirs = opensubdiv::tessellate(clean, static_cast<int>(rate)); },
      nullptr, triangles / (faces * rate * rate));
  row.expect(area_of(theirs), 0.02);
}

/// A result that the next run frees first, so that two are never held.
class InStreams {
 public:
  void refine(const Subdivider& subdivider, const Refinement& refinement) {
    result_.reset();
    result_ = subdivider.refine(refinement);
  }

  double bytes() const { return result_ ? result_->outline.bytes() : 0; }

  Digest digest() {
    return [this] {
      return result_ ? area_of(std::move(result_->mesh).to_host(result_->outline)) : 0;
    };
  }

 private:
  std::optional<StreamSubdivision> result_;
};

void time_on_host(Row& row, const Mesh& mesh, const Refinement& refinement, bool has_peer) {
  row.takes_fresh_pages = true;
  MeshOutline outline;
  row.rill(
      "host to host", [&] { outline = subdivide(mesh, {refinement}).outline; },
      [&] { return area_of(subdivide(mesh, {refinement}).mesh); });
  row.floor([&] { write_bytes(static_cast<std::size_t>(outline.bytes())); });
  if (has_peer && !is_on_gpu()) {
    race_opensubdiv(row, mesh, refinement, static_cast<double>(outline.triangles));
  } else {
    expect_area(row, mesh, {refinement});
  }
}

void time_in_streams(Row& row, const Mesh& mesh, const Refinement& refinement, bool is_ready) {
  const Subdivider subdivider(mesh);
  std::optional<subdivision::Surface> surface;
  if (!is_ready) surface = subdivision::make_surface(mesh, {});
  InStreams result;
  const auto work = [&] {
    if (surface) {
      // The adjacency that this finds is the subdivider's over again.
      const subdivision::Topology topology(surface->topology.triangles.clone(),
                                           surface->topology.fans.size());
      const subdivision::Lattice lattice(no_seams(topology));
    }
    result.refine(subdivider, refinement);
  };
  row.rill(is_ready ? "in streams" : "in streams, adjacency", work, result.digest());
  row.floor([&] { write_bytes(static_cast<std::size_t>(result.bytes())); });
  expect_area(row, mesh, {refinement});
}

using MeshMaker = std::function<const Mesh&()>;

void time_case(Results& results, const std::string& name, const MeshMaker& mesh,
               const Refinement& refinement, bool has_peer = true) {
  const std::string title = title_of(name, refinement);
  results.row(title, [&](Row& row) { time_on_host(row, mesh(), refinement, has_peer); });
  if (!is_on_gpu()) return;
  results.row(title + ", from indices",
              [&](Row& row) { time_in_streams(row, mesh(), refinement, false); });
  results.row(title + ", ready", [&](Row& row) { time_in_streams(row, mesh(), refinement, true); });
}

template <class T>
Attribute pattern(const Mesh& mesh, const char* name, int axis, T scale) {
  Array<T> values(mesh.vertex_count());
  for (std::size_t at = 0; at < values.size(); ++at) {
    values[at] = static_cast<T>(scale * glm::fract(mesh.position(at)[axis]));
  }
  return {name, std::move(values)};
}

/// The peer is the plain mesh, with its time scaled by the bytes of the results.
void time_attributes(Results& results, Models& models, const Refinement& refinement) {
  const auto time = [&](const std::string& name, void (*add)(Mesh&, SubdivideOptions&)) {
    results.row(title_of(models.large, refinement) + ", " + name, [&](Row& row) {
      Mesh mesh = models[models.large];
      const Subdivider plain(mesh);
      SubdivideOptions options{refinement};
      add(mesh, options);
      const Subdivider rich(mesh, options);
      InStreams result;
      row.rill("in streams", [&] { result.refine(rich, refinement); }, result.digest());
      const double bytes = result.bytes();
      row.floor([&] { write_bytes(static_cast<std::size_t>(bytes)); });
      result.refine(plain, refinement);
      row.peer(
          "plain, by bytes", [&] { result.refine(plain, refinement); }, nullptr,
          bytes / result.bytes());
      expect_area(row, mesh, options);
    });
  };
  time("normals", [](Mesh& /*mesh*/, SubdivideOptions& options) { options.normals = true; });
  time("colours", [](Mesh& mesh, SubdivideOptions& /*options*/) {
    constexpr std::uint8_t full = 255;
    mesh.vertex_attributes = {pattern(mesh, "red", 0, full), pattern(mesh, "green", 1, full),
                              pattern(mesh, "blue", 2, full)};
  });
  time("UVs", [](Mesh& mesh, SubdivideOptions& /*options*/) {
    mesh.vertex_attributes = {pattern(mesh, "s", 0, 1.0F), pattern(mesh, "t", 1, 1.0F)};
  });
  time("corner UVs", [](Mesh& mesh, SubdivideOptions& /*options*/) {
    mesh.texcoords = Array<Texcoords>(mesh.triangles.size());
    std::ranges::fill(mesh.texcoords, Texcoords{glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1)});
  });
  time("creases", [](Mesh& /*mesh*/, SubdivideOptions& options) { options.creases.angle = 30; });
}

void time_animation(Row& row, const Mesh& mesh, int levels, bool is_set_up) {
  const Mesh clean = cleaned(mesh);
  const auto& pose = std::get<Array<glm::vec3>>(clean.positions);
  const Stream<glm::vec3> posed = to_stream(pose);
  const auto prepare = [&] { return AnimatedSubdivision(clean, {Uniform{levels}}); };
  AnimatedSubdivision animated = prepare();
  Stream<glm::vec3> points(animated.vertex_count());
  const auto evaluate = [&] { animated.evaluate(posed, points); };
  const auto area = [&] {
    evaluate();
    return area_of({points.clone().to_array(), animated.triangles().to_array()});
  };
  if (is_set_up) {
    row.rill("host to streams", [&] { animated = prepare(); }, area);
  } else {
    row.rill("in streams", evaluate, area);
    row.floor([&] { write_bytes(points.size() * sizeof(glm::vec3)); });
  }
  expect_area(row, clean, {Uniform{levels}});
  if (is_on_gpu() || is_set_up) return;
  const opensubdiv::Stencils stencils(clean, levels);
  Array<glm::vec3> theirs(stencils.size());
  row.peer("CpuEvaluator", [&] { stencils.evaluate(pose, theirs); });
}

}  // namespace

void time_subdivision(Results& results, Models& models) {
  const auto time = [&](const std::string& name, const Refinement& refinement,
                        bool has_peer = true) {
    time_case(results, name, [&]() -> const Mesh& { return models[name]; }, refinement, has_peer);
  };
  const int levels = is_on_gpu() ? 4 : 3;
  const Refinement fine = edges(is_on_gpu() ? 0.05 : 0.1);
  time(models.large, Uniform{2});
  time(models.large, Uniform{levels});
  time(models.medium, Uniform{levels + 1});
  time(models.large, fine);
  time(models.large, within(0.01));
  time(models.small, within(0.001));
  time_attributes(results, models, Uniform{levels});
  time_attributes(results, models, is_on_gpu() ? fine : within(0.01));
  const std::string animated = title_of(models.large, Uniform{levels}) + ", points only";
  results.row(animated,
              [&](Row& row) { time_animation(row, models[models.large], levels, false); });
  results.row(animated + ", set-up",
              [&](Row& row) { time_animation(row, models[models.large], levels, true); });

  for (int count = 1; count <= 8; ++count) time("icosahedron", Uniform{count});
  time("icosahedron", within(0.01));
  time("10M triangles", Uniform{1}, false);
  for (const char* name : {"shuffled", "soup", "valence 1000", "slivers"}) {
    time(name, Uniform{3});
    time(name, within(0.01), false);
  }
}

void time_model(Results& results, const std::filesystem::path& file) {
  const Mesh mesh = read_bare(file);
  const int levels = std::max(1, levels_for(mesh));
  for (const Refinement& refinement : {Refinement(Uniform{levels}), edges(0.1), within(0.001)}) {
    time_case(results, file.stem(), [&]() -> const Mesh& { return mesh; }, refinement);
  }
}

}  // namespace rill::bench
