#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/kernels/subdivision/room.hpp>
#include <rill/kernels/subdivision/uniform/patch_work.hpp>
#include <rill/kernels/subdivision/uniform/patches.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

template <class Real>
int fan_levels(const Cage<Real>& cage, const Control<Real>& control) {
  return static_cast<int>(control.fan_points.size() / cage.fan_points_per_level());
}

template <class Real>
RILL_KERNEL void refine_fan(Index at, FanTile tile, const Cage<Real>& cage, Uniform options,
                            int levels, Scatter<FastVec3<Real>> points,
                            Scatter<Vec3<Real>> positions) {
  const auto vertex = static_cast<Id>(at.x);
  const auto row = [&](int level) { return cage.fan_level(level, levels); };
  cage.start_fan(tile, vertex, points, row(0));
  for (int level = 1; level < levels; ++level) {
    cage.advance_fan(tile, vertex, points, row(level - 1), row(level));
  }
  auto offset = FastVec3<Real>(0, 0, 0);
  if (options.limit) {
    offset = cage.fan_limit(tile, vertex, points, row(0));
  } else if (options.levels > 0) {
    offset = cage.next_centre(tile, vertex, points, row(options.levels - 1));
  }
  if (tile.leads()) positions.store(vertex, packed(cage.point(vertex) + offset));
}

template <int N, class Real>
RILL_KERNEL void refine_batch(Index at, PatchTile<N, Real> tile, const Cage<Real>& cage,
                              const Numbering& numbering, const PatchJob& job,
                              Table<FastVec3<Real>> fan_points, Scatter<Real> coordinates,
                              Scatter<glm::vec3> normals, Scatter<FourIndices> indices) {
  const PatchWork<N, Real> work{tile,
                                cage,
                                fan_points,
                                job,
                                N == 1 << deepest_patch ? numbering.levels - deepest_patch : 0,
                                job.patches.begin + at.x * Batch<N, Real>::patches};
  const bool with_apron = job.limit || normals.size() > 0;
  work.prefetch(numbering, coordinates.size() > 0);
  work.gather(numbering, coordinates.size() > 0, with_apron);
  work.find_formulas();
  if (indices.size() > 0) work.write_triangles(indices);
  if (coordinates.size() == 0) return;
  work.refine(with_apron);
  work.write_points(coordinates);
  if (normals.size() > 0) work.write_normals(normals);
}

template <int Depth, class Real>
void refine_patches_of_depth(const Control<Real>& control, const Lattice& lattice, const Band& band,
                             const BandOutputs<Real>& outputs) {
  if constexpr (Depth < deepest_patch) {
    if (lattice.levels() > Depth) {
      return refine_patches_of_depth<Depth + 1>(control, lattice, band, outputs);
    }
  }
  const Cage<Real> cage(*control.topology, control.points);
  const PatchJob job{{band.triangles.begin >> 2 * Depth, band.triangles.end >> 2 * Depth},
                     static_cast<Id>(band.vertices.begin),
                     fan_levels(cage, control),
                     control.options.limit};
  constexpr int batch = Batch<1 << Depth, Real>::patches;
  run<refine_batch<1 << Depth, Real>>(over((job.patches.size() + batch - 1) / batch), cage,
                                      lattice.numbering(), job, control.fan_points,
                                      viewed_as<Real>(outputs.points), outputs.normals,
                                      viewed_as<FourIndices>(outputs.triangles));
}

}  // namespace

std::int64_t fan_points_needed(const Topology& topology, const Uniform& options, bool has_normals) {
  // Only the limit surface depends on the apron of the last level.
  const int levels =
      options.limit || has_normals ? options.levels + 1 : std::max(options.levels, 1);
  return (topology.fans.size() + topology.spokes.size()) * levels;
}

template <class Real>
void refine_fans(const Control<Real>& control, const View<Vec3<Real>>& points) {
  const Cage<Real> cage(*control.topology, control.points);
  run<refine_fan<Real>>(over(points.size()), cage, control.options, fan_levels(cage, control),
                        control.fan_points, points);
}

template <class Real>
void refine_patches(const Control<Real>& control, const Lattice& lattice, const Band& band,
                    const BandOutputs<Real>& outputs) {
  if (lattice.levels() > 0) return refine_patches_of_depth<1>(control, lattice, band, outputs);
  if (outputs.triangles.empty()) return;
  copy_stream(slice(lattice.seams().vertices.triangles, band.triangles.begin, band.triangles.end),
              outputs.triangles);
}

Stream<Triangle> triangles_of(const Topology& topology, const Lattice& lattice) {
  const Band whole = lattice.whole();
  const auto count = static_cast<double>(whole.triangles.size());
  require_room({count, 0, 0, count * sizeof(Triangle), true});
  Stream<Triangle> triangles(whole.triangles.size());
  Stream<glm::vec3> anywhere(topology.fans.size());
  fill(anywhere, glm::vec3(0));
  const Control<float> unused{&topology, anywhere, {}, Stream<PaddedVec3>()};
  refine_patches(unused, lattice, whole, {.triangles = triangles});
  return triangles;
}

template void refine_fans(const Control<float>&, const View<glm::vec3>&);
template void refine_fans(const Control<double>&, const View<glm::dvec3>&);
template void refine_patches(const Control<float>&, const Lattice&, const Band&,
                             const BandOutputs<float>&);
template void refine_patches(const Control<double>&, const Lattice&, const Band&,
                             const BandOutputs<double>&);

}  // namespace rill::subdivision
