#include "subdivision.hpp"

#include "opensubdiv.hpp"
#include "streams.hpp"
#include "timing.hpp"

#include <rill/kernels/subdivision/animation.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>
#include <rill/kernels/subdivision/subdivider.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

#include <fmt/format.h>

namespace rill::bench {
namespace {

struct Size {
  double triangles, bytes;
};

Size size_of(const Mesh& mesh) {
  return {static_cast<double>(mesh.triangles.size()), outline_of(mesh).bytes()};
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
void time_resident(const Mesh& mesh, const SubdivideOptions& options, Size output) {
  const Subdivider subdivider(mesh, options);
  const Work refine = [&] { subdivider.refine(options.refinement); };
  // The adjacency that this finds is the subdivider's over again.
  const subdivision::Surface surface = subdivision::make_surface(mesh, options);
  time_row("from the index buffer", output, [&] {
    const subdivision::Topology topology(surface.topology.triangles.clone(),
                                         surface.topology.fans.size());
    const subdivision::Lattice lattice(no_seams(topology));
    refine();
  });
  time_row("with adjacency ready", output, refine);
}

struct Variant {
  const char* name;
  Mesh mesh;
  SubdivideOptions options;
};

std::vector<Variant> with_attributes(const Mesh& plain, const SubdivideOptions& options) {
  const auto column = [&]<class T>(const char* name, int axis, T scale) {
    Array<T> values(plain.vertex_count());
    for (std::size_t at = 0; at < values.size(); ++at) {
      values[at] = static_cast<T>(scale * glm::fract(plain.position(at)[axis]));
    }
    return Attribute{name, std::move(values)};
  };
  std::vector<Variant> variants;
  const auto add = [&](const char* name) -> Variant& {
    return variants.emplace_back(name, plain, options);
  };
  add("normals").options.normals = true;
  constexpr std::uint8_t full = 255;
  add("colours").mesh.vertex_attributes = {column("red", 0, full), column("green", 1, full),
                                           column("blue", 2, full)};
  add("UVs").mesh.vertex_attributes = {column("s", 0, 1.0F), column("t", 1, 1.0F)};
  Array<Texcoords>& texcoords = add("UVs at corners").mesh.texcoords;
  texcoords = Array<Texcoords>(plain.triangles.size());
  std::ranges::fill(texcoords, Texcoords{glm::vec2(0, 0), glm::vec2(1, 0), glm::vec2(0, 1)});
  add("creases at 30 degrees").options.creases.angle = 30;
  return variants;
}

}  // namespace

void time_subdivision(const Context& context, const Mesh& mesh, const SubdivideOptions& options) {
  const ScopedContext scope(context);
  const Size output = size_of(subdivide(mesh, options).mesh);
  fmt::print("  {:5}{} triangles, {}\n", backend_name(context.backend()),
             count_text(output.triangles), bytes_text(output.bytes));

  const double rate = time_row("host arrays in and out", output, [&] { subdivide(mesh, options); });
  if (context.backend() == Backend::cuda) time_resident(mesh, options, output);
  time_row(
      "write floor", output, [&] { write_bytes(static_cast<std::size_t>(output.bytes)); }, false);
  if (context.backend() == Backend::cpu) time_peer(mesh, options, output, rate);
}

void time_attributes(const Context& context, const Mesh& mesh, const SubdivideOptions& options) {
  const ScopedContext scope(context);
  std::vector<Variant> variants = with_attributes(mesh, options);
  variants.insert(variants.begin(), {"nothing", mesh, options});
  std::optional<glm::dvec3> plain;
  for (const Variant& each : variants) {
    const Subdivider subdivider(each.mesh, each.options);
    const glm::dvec3 cost{subdivider.refine(options.refinement).outline.bytes(),
                          median_ms([&] { subdivide(each.mesh, each.options); }, Pages::fresh),
                          median_ms([&] { subdivider.refine(options.refinement); }, Pages::warm)};
    const glm::dvec3 ratio = cost / (plain ? *plain : plain.emplace(cost));
    fmt::print(
        "  {:5}with {:23}{:5.2f} x the bytes; host to host{:9.2f} ms,{:5.2f} x; in streams{:9.3f} "
        "ms,{:5.2f} x\n",
        backend_name(context.backend()), each.name, ratio.x, cost.y, ratio.y, cost.z, ratio.z);
  }
}

void time_animation(const Context& context, const Mesh& mesh, int levels) {
  const ScopedContext scope(context);
  const Mesh clean = subdivide(mesh, {Uniform{0}}).mesh;
  Array<glm::vec3> pose(clean.vertex_count());
  for (std::size_t at = 0; at < pose.size(); ++at) pose[at] = clean.position(at);
  const Stream<glm::vec3> posed = to_stream(pose);
  const auto show = [&](std::string_view label, const Work& work) {
    fmt::print("  {:5}{:28}{:10.3f} ms\n", backend_name(context.backend()), label,
               median_ms(work, Pages::warm));
  };

  const auto prepare = [&] { return AnimatedSubdivision(clean, {Uniform{levels}}); };
  show("set-up", prepare);
  AnimatedSubdivision plain = prepare();
  Stream<glm::vec3> points(plain.vertex_count());
  show("a frame, points only", [&] { plain.evaluate(posed, points); });

  AnimatedSubdivision lit(clean, {.refinement = Uniform{levels}, .normals = true});
  Stream<glm::vec3> lit_points(lit.vertex_count());
  Stream<glm::vec3> normals(lit.vertex_count());
  show("a frame with normals", [&] { lit.evaluate(posed, lit_points, normals); });

  // Past this its tables take gigabytes.
  constexpr std::int64_t most_stencils = 4'000'000;
  if (context.backend() != Backend::cpu || points.size() > most_stencils) return;
  const opensubdiv::Stencils stencils(clean, levels);
  Array<glm::vec3> theirs(stencils.size());
  show("OpenSubdiv's CpuEvaluator", [&] { stencils.evaluate(pose, theirs); });
}

}  // namespace rill::bench
