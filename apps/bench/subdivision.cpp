#include "subdivision.hpp"

#include "opensubdiv.hpp"
#include "streams.hpp"
#include "timing.hpp"

#include <rill/kernels/subdivision/adaptive/refinement.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/uniform/patches.hpp>

#include <fmt/format.h>

namespace rill::bench {
namespace {

struct Size {
  double triangles, bytes;
};

Size size_of(const Mesh& mesh) {
  const std::size_t position = mesh.is_double() ? sizeof(glm::dvec3) : sizeof(glm::vec3);
  return {static_cast<double>(mesh.triangles.size()),
          static_cast<double>(mesh.triangles.size() * sizeof(Triangle) +
                              mesh.vertex_count() * position)};
}

/// Returns the triangles a second.
double time_row(std::string_view label, Size output, const Work& work, bool shows_memory = true) {
  const Context context = Context::current();
  context.take_peak_bytes();
  const double ms = median_ms(work, Pages::fresh);
  const double rate = output.triangles / ms * 1000;
  const auto peak = static_cast<double>(context.take_peak_bytes());
  fmt::print("  {:5}{:28}{:10.3f} ms{:10.1f} M triangles/s{}\n", backend_name(context.backend()),
             label, ms, rate / 1e6,
             shows_memory ? fmt::format("   peak {:.2f} x output", peak / output.bytes) : "");
  return rate;
}

void time_peer(const Mesh& mesh, const SubdivideOptions& options, Size output, double our_rate) {
  // OpenSubdiv takes no dirty mesh, so it is spared the cleaning.
  const Mesh clean = subdivide(mesh, {Uniform{0}}).mesh;
  double rate = 0;
  if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
    rate = time_row("OpenSubdiv", output, [&] { opensubdiv::subdivide(clean, *uniform); }, false);
  } else {
    // It has no adaptive tessellation. This is the nearest: a fixed rate, for about as many
    // triangles.
    const auto faces = static_cast<double>(clean.triangles.size());
    const auto steps = std::bit_floor(static_cast<unsigned>(std::sqrt(output.triangles / faces)));
    const Work work = [&] { opensubdiv::tessellate(clean, static_cast<int>(steps)); };
    rate = time_row(fmt::format("OpenSubdiv Bfr at rate {}", steps), {faces * steps * steps, 0},
                    work, false);
  }
  fmt::print("  {:5}{:.1f} times OpenSubdiv's rate\n", "cpu", our_rate / rate);
}

/// From streams to streams, as an application that keeps its meshes on the device would.
template <class Real>
void time_resident(subdivision::StreamMesh<Real> mesh, SubdivideOptions options, Size output) {
  using subdivision::Topology;
  subdivision::clean(mesh, options.stitch);
  if (auto* adaptive = std::get_if<Adaptive>(&options.refinement)) {
    adaptive->bound = {adaptive->bound.in_units(subdivision::bounds_of(mesh.positions).diagonal())};
  }
  const auto make_topology = [&] {
    return Topology(mesh.triangles.clone(), mesh.positions.size());
  };
  const auto refine = [&](const Topology& topology) {
    if (const auto* uniform = std::get_if<Uniform>(&options.refinement)) {
      subdivide_uniform(topology, mesh.positions, *uniform);
    } else {
      subdivide_adaptive(topology, mesh.positions, std::get<Adaptive>(options.refinement));
    }
  };
  time_row("from the index buffer", output, [&] { refine(make_topology()); });
  const Topology topology = make_topology();
  time_row("with adjacency ready", output, [&] { refine(topology); });
}

}  // namespace

void time_subdivision(const Context& context, const Mesh& mesh, const SubdivideOptions& options) {
  const ScopedContext scope(context);
  const Size output = size_of(subdivide(mesh, options).mesh);
  fmt::print("  {:5}{} triangles, {}\n", backend_name(context.backend()),
             count_text(output.triangles), bytes_text(output.bytes));

  const double rate = time_row("host arrays in and out", output, [&] { subdivide(mesh, options); });
  if (context.backend() == Backend::cuda) {
    std::visit(
        [&](const auto& positions) {
          time_resident(subdivision::upload(positions, mesh.triangles), options, output);
        },
        mesh.positions);
  }
  time_row(
      "write floor", output, [&] { write_bytes(static_cast<std::size_t>(output.bytes)); }, false);
  if (context.backend() == Backend::cpu) time_peer(mesh, options, output, rate);
}

}  // namespace rill::bench
