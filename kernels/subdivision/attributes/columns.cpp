#include <rill/kernels/subdivision/attributes/columns.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/streams/reduce.hpp>

namespace rill::subdivision {
namespace {

RILL_KERNEL int differs(std::uint32_t word, Id first, Table<std::uint32_t> words) {
  return word == words[first] ? 0 : 1;
}

template <class T>
RILL_KERNEL void take_axis(Index at, Table<BlendOf<T>> coordinates, int axis, T& value) {
  using Real = BlendOf<T>;
  const Real blended = coordinates[3 * at.x + axis];
  if constexpr (std::is_integral_v<T>) {
    constexpr auto lowest = static_cast<Real>(std::numeric_limits<T>::lowest());
    constexpr T highest = std::numeric_limits<T>::max();
    const Real nearest = std::floor((blended > lowest ? blended : lowest) + Real{0.5});
    value = nearest < static_cast<Real>(highest) ? static_cast<T>(nearest) : highest;
  } else {
    value = blended;
  }
}

template <class T>
RILL_KERNEL void interpolate(Site site, Table<Triangle> input_vertices, Table<T> given, T& value) {
  const Triangle corners = input_vertices[site.face];
  value = static_cast<T>(site.blend<double>(given[corners.x], given[corners.y], given[corners.z]));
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

template <class Fill>
void replace_values(StreamValues& values, std::int64_t count, const Fill& fill) {
  std::visit([&]<class T>(Stream<T>& stream) { fill(stream = Stream<T>(count)); }, values);
}

}  // namespace

bool any_differs(const Stream<std::uint32_t>& words, const Stream<Id>& firsts) {
  return transform_reduce<differs>(Max{}, 0, words, firsts, words) > 0;
}

void set_from_axis(const Points& points, int axis, StreamValues& values) {
  const std::int64_t count = std::visit([](const auto& stream) { return stream.size(); }, points);
  replace_values(values, count, [&]<class T>(Stream<T>& stream) {
    using Real = BlendOf<T>;
    run<take_axis<T>>(viewed_as<const Real>(std::get<View<const Vec3<Real>>>(points)), axis,
                      stream);
  });
}

void set_linearly(const Stream<std::byte>& given, const Stream<Id>& input_vertices,
                  const Stream<Site>& sites, StreamValues& values) {
  replace_values(values, sites.size(), [&]<class T>(Stream<T>& stream) {
    if constexpr (std::is_floating_point_v<T>) {
      run<interpolate<T>>(sites, viewed_as<const Triangle>(input_vertices),
                          viewed_as<const T>(given), stream);
    }
  });
}

void set_by_picking(const Stream<std::byte>& given, const Stream<Id>& places,
                    StreamValues& values) {
  replace_values(values, places.size(), [&]<class T>(Stream<T>& stream) {
    pick(viewed_as<const T>(given), places, stream);
  });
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
