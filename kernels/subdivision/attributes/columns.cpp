#include <rill/kernels/subdivision/attributes/columns.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL int differs(std::uint32_t word, Id first, Table<std::uint32_t> words) {
  return word == words[first] ? 0 : 1;
}

template <class T>
RILL_KERNEL T nearest_value(BlendOf<T> blended) {
  using Real = BlendOf<T>;
  if constexpr (std::is_integral_v<T>) {
    constexpr auto lowest = static_cast<Real>(std::numeric_limits<T>::lowest());
    constexpr T highest = std::numeric_limits<T>::max();
    const Real nearest = std::floor((blended > lowest ? blended : lowest) + Real{0.5});
    return nearest < static_cast<Real>(highest) ? static_cast<T>(nearest) : highest;
  } else {
    return blended;
  }
}

template <class T>
RILL_KERNEL void take_axes(Vec3<BlendOf<T>> point, T& x, T& y, T& z) {
  x = nearest_value<T>(point.x);
  y = nearest_value<T>(point.y);
  z = nearest_value<T>(point.z);
}

// A tie goes to the lower vertex, so that all faces at an edge agree.
RILL_KERNEL void find_nearest(Site site, Table<Triangle> triangles, Table<Id> input_vertices,
                              Id& vertex) {
  const glm::ivec3 weights = site.weights();
  const Triangle corners = triangles[site.face];
  const auto rank = [&](int c) {
    return static_cast<std::uint64_t>(weights[c]) << 32 | ~corners[c];
  };
  const int nearer = rank(1) > rank(0) ? 1 : 0;
  vertex = input_vertices[3 * site.face + (rank(2) > std::max(rank(0), rank(1)) ? 2 : nearer)];
}

RILL_KERNEL void trace_face(Id face, Table<Origin> origins, Id& input) {
  input = input_face(origins[face]);
}

RILL_KERNEL void trace_texcoords(Origin origin, Table<Texcoords> given, Texcoords& texcoords) {
  RILL_UNROLL
  for (int c = 0; c < 3; ++c) texcoords[c] = given[input_face(origin)][input_corner(origin, c)];
}

}  // namespace

bool any_differs(const Stream<std::uint32_t>& words, const Stream<Id>& firsts) {
  return transform_reduce<differs>(Max{}, 0, words, firsts, words) > 0;
}

void set_from_axes(const Points& points, std::span<StreamValues* const> axes) {
  std::visit(
      [&]<class T>(const Stream<T>& /*like*/) {
        const auto& blended = std::get<View<const Vec3<BlendOf<T>>>>(points);
        const std::int64_t count = blended.size();
        std::array streams{Stream<T>(count), Stream<T>(count), Stream<T>(count)};
        run<take_axes<T>>(blended, streams[0], streams[1], streams[2]);
        for (std::size_t axis = 0; axis < axes.size(); ++axis)
          *axes[axis] = std::move(streams[axis]);
      },
      *axes[0]);
}

void set_by_picking(const Stream<std::byte>& given, const Stream<Id>& places,
                    StreamValues& values) {
  std::visit(
      [&]<class T>(Stream<T>& stream) { stream = picked(viewed_as<const T>(given), places); },
      values);
}

Stream<Id> nearest_input_vertices(const Surface& surface, const Stream<Id>& input_vertices,
                                  const Stream<Site>& sites) {
  Stream<Id> nearest(sites.size());
  run<find_nearest>(sites, surface.topology.triangles, input_vertices, nearest);
  return nearest;
}

Stream<Id> input_faces_of(const Surface& surface, const Stream<Id>& faces) {
  Stream<Id> inputs(faces.size());
  run<trace_face>(faces, surface.origins, inputs);
  return inputs;
}

Stream<Texcoords> cleaned_texcoords(const Surface& surface, const Stream<Texcoords>& given) {
  Stream<Texcoords> texcoords(surface.origins.size());
  run<trace_texcoords>(surface.origins, given, texcoords);
  return texcoords;
}

}  // namespace rill::subdivision
