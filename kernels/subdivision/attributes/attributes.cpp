#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/cage/creases.hpp>
#include <rill/kernels/subdivision/cage/pick.hpp>

#include <cstring>
#include <map>

namespace rill::subdivision {
namespace {

Stream<std::byte> upload_bytes(const Attribute& attribute) {
  return std::visit([](const auto& array) { return to_stream(std::as_bytes(std::span(array))); },
                    attribute.values);
}

/// Each 32 bits of an attribute's values, with -0 as 0.
std::vector<Array<std::uint32_t>> words_of(const Attribute& attribute) {
  return std::visit(
      []<class T>(const Array<T>& values) {
        std::vector<Array<std::uint32_t>> words;
        for (std::size_t word = 0; word * sizeof(std::uint32_t) < sizeof(T); ++word) {
          std::ranges::transform(values, words.emplace_back(values.size()).begin(), [&](T value) {
            value += 0;
            std::array<std::uint32_t, 2> bits{};
            std::memcpy(bits.data(), &value, sizeof(T));
            return bits[word];
          });
        }
        return words;
      },
      attribute.values);
}

/// Sorts corners into classes by the values of attributes that jump across a stitch.
class Jumps {
 public:
  Jumps(const Topology& topology, const Stream<Id>& input_vertices)
      : input_vertices_(input_vertices) {
    const auto vertices = viewed_as<const Id>(topology.triangles);
    firsts_ = picked(first_places(vertices, topology.fans.size()), vertices);
  }

  /// Returns whether it jumps.
  bool add(const Attribute& attribute) {
    bool jumps = false;
    for (const Array<std::uint32_t>& given : words_of(attribute)) {
      const Stream<std::uint32_t> words = picked(to_stream(given), input_vertices_);
      if (!any_differs(words, firsts_)) continue;
      classes = split_groups(classes.empty() ? firsts_ : classes, firsts_.size(), words);
      jumps = true;
    }
    return jumps;
  }

  Stream<Id> classes;

 private:
  View<const Id> input_vertices_;
  Stream<Id> firsts_;  // the first corner of each corner's vertex
};

/// Attributes of one type as the coordinates of points, for some of the input's vertices.
Points as_points(const Mesh& mesh, std::span<const std::size_t> places,
                 const Stream<Id>& vertices) {
  return std::visit(
      [&]<class T>(const Array<T>& /*like*/) -> Points {
        Array<Vec3<BlendOf<T>>> points(mesh.vertex_count());
        std::ranges::fill(points, Vec3<BlendOf<T>>(0));
        for (int axis = 0; axis < std::ssize(places); ++axis) {
          const auto& values = std::get<Array<T>>(mesh.vertex_attributes[places[axis]].values);
          for (std::size_t at = 0; at < values.size(); ++at) {
            points[at][axis] = static_cast<BlendOf<T>>(values[at]);
          }
        }
        return picked(to_stream(points), vertices);
      },
      mesh.vertex_attributes[places[0]].values);
}

}  // namespace

bool is_face_normal(const Attribute& attribute) {
  return attribute.name == "nx" || attribute.name == "ny" || attribute.name == "nz";
}

Attributes::Attributes(const Mesh& mesh, const Surface& surface, const SubdivideOptions& options)
    : surface_(&surface), outline_(outline_of(mesh)), seams_(no_seams(surface.topology)) {
  outline_.has_normals |= options.normals;
  std::erase_if(outline_.blank.face_attributes, is_face_normal);
  for (const Attribute& attribute : mesh.face_attributes) {
    if (!is_face_normal(attribute))
      of_faces_.push_back({of_faces_.size(), upload_bytes(attribute)});
  }
  if (outline_.has_texcoords) texcoords_ = cleaned_texcoords(surface, to_stream(mesh.texcoords));
  seams_ = find_seams(surface.topology, add_vertex_attributes(mesh, options.creases.keep_boundary),
                      outline_.has_normals);
}

MeshOutline Attributes::outline(const Points& control, std::int64_t vertices,
                                std::int64_t triangles) const {
  MeshOutline outline = outline_;
  if (std::holds_alternative<View<const glm::dvec3>>(control)) {
    outline.blank.positions = Array<glm::dvec3>();
  }
  outline.vertices = vertices;
  outline.triangles = triangles;
  return outline;
}

Stream<Id> Attributes::add_vertex_attributes(const Mesh& mesh, bool keeps_boundary) {
  const std::vector<Attribute>& attributes = mesh.vertex_attributes;
  if (attributes.empty()) return {};
  const Topology& topology = surface_->topology;
  input_vertices_ = surface_->input_vertices(mesh);
  std::optional<Jumps> jumps;
  if (surface_->cleaning.stitched_vertices > 0) jumps.emplace(topology, input_vertices_);

  std::vector<bool> is_uv(attributes.size());
  for (const auto [u, v] : uv_pairs(attributes)) is_uv[u] = is_uv[v] = true;
  std::vector<std::size_t> smooth;
  std::vector<std::size_t> jumping;
  for (std::size_t place = 0; place < attributes.size(); ++place) {
    const Attribute& attribute = attributes[place];
    if (is_uv[place]) {
      add_linear(attribute, place);
    } else if (is_label(attribute, attributes)) {
      labels_.push_back({place, upload_bytes(attribute)});
    } else {
      (jumps && jumps->add(attribute) ? jumping : smooth).push_back(place);
    }
  }
  add_fields(mesh, smooth, topology);
  if (!jumps) return {};

  if (!jumping.empty()) {
    const SplitVertices cut = split_vertices(topology, jumps->classes);
    Stream<Triangle> triangles(cut.triangles.size());
    copy_stream(cut.triangles, triangles);
    cut_topology_ = std::make_unique<Topology>(std::move(triangles), cut.count);
    cut_topology_->sharpen(creases_from(topology, *cut_topology_), keeps_boundary);
    add_fields(mesh, jumping, *cut_topology_);
  }
  for (const LinearAttribute& each : linear_) jumps->add(attributes[each.place]);
  for (const Column& each : labels_) jumps->add(attributes[each.place]);
  return std::move(jumps->classes);
}

void Attributes::add_linear(const Attribute& attribute, std::size_t place) {
  const auto add = [&]<class Real>(const Array<Real>* values) {
    if (values == nullptr) return;
    linear_.push_back(
        {place, viewed_as<const Vec3<Real>>(picked(to_stream(*values), input_vertices_))});
  };
  add(std::get_if<Array<float>>(&attribute.values));
  add(std::get_if<Array<double>>(&attribute.values));
}

void Attributes::add_fields(const Mesh& mesh, const std::vector<std::size_t>& places,
                            const Topology& topology) {
  if (places.empty()) return;
  const Stream<Id> sources = picked(input_vertices_, no_seams(topology).first_corners());
  std::map<std::size_t, std::vector<std::size_t>> by_type;
  for (const std::size_t place : places) {
    by_type[mesh.vertex_attributes[place].values.index()].push_back(place);
  }
  for (const auto& [type, alike] : by_type) {
    for (std::span rest(alike); !rest.empty();) {
      const auto members = rest.first(std::min<std::size_t>(3, rest.size()));
      fields_.push_back(
          {&topology, as_points(mesh, members, sources), {members.begin(), members.end()}});
      rest = rest.subspan(members.size());
    }
  }
}

void Attributes::set_field(const Field& field, const Points& values, StreamMesh& result) {
  std::vector<StreamValues*> axes;
  axes.reserve(field.attributes.size());
  for (const std::size_t place : field.attributes) axes.push_back(&result.vertex_attributes[place]);
  set_from_axes(values, axes);
}

void Attributes::set_labels(const Stream<Site>& sites, StreamMesh& result) const {
  if (labels_.empty()) return;
  const Stream<Id> nearest = nearest_input_vertices(*surface_, input_vertices_, sites);
  for (const auto& [place, bytes] : labels_) {
    set_by_picking(bytes, nearest, result.vertex_attributes[place]);
  }
}

void Attributes::set_of_faces(const Stream<Id>& input_faces, StreamMesh& result) const {
  for (const auto& [place, bytes] : of_faces_) {
    set_by_picking(bytes, input_faces, result.face_attributes[place]);
  }
}

}  // namespace rill::subdivision
