#include <rill/models/mesh.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill {
namespace {

template <class... Arrays>
std::variant<Arrays...> emptied(const std::variant<Arrays...>& values) {
  return std::visit([]<class Values>(const Values&) { return std::variant<Arrays...>(Values()); },
                    values);
}

template <class... Arrays>
std::size_t value_bytes(const std::variant<Arrays...>& values) {
  return std::visit([](const auto& array) { return sizeof(*array.data()); }, values);
}

std::vector<Attribute> emptied(const std::vector<Attribute>& attributes) {
  std::vector<Attribute> blanks;
  blanks.reserve(attributes.size());
  for (const Attribute& each : attributes) {
    blanks.push_back({each.name, emptied(each.values), each.labels});
  }
  return blanks;
}

}  // namespace

void validate_lengths(const Mesh& mesh) {
  const auto require = [](std::string_view name, std::size_t length, std::size_t count,
                          std::string_view elements) {
    if (length == count) return;
    throw ArgumentError(fmt::format("{} has {} values, but there are {} {}", printable(name),
                                    length, count, elements));
  };
  const std::size_t vertices = mesh.vertex_count();
  const std::size_t triangles = mesh.triangles.size();
  if (!mesh.normals.empty()) require("normals", mesh.normals.size(), vertices, "vertices");
  if (!mesh.texcoords.empty()) require("texcoords", mesh.texcoords.size(), triangles, "triangles");
  for (const Attribute& each : mesh.vertex_attributes) {
    require(each.name, each.size(), vertices, "vertices");
  }
  for (const Attribute& each : mesh.face_attributes) {
    require(each.name, each.size(), triangles, "triangles");
  }
}

double MeshOutline::bytes() const {
  std::size_t vertex = value_bytes(blank.positions) + (has_normals ? sizeof(glm::vec3) : 0);
  std::size_t triangle = sizeof(Triangle) + (has_texcoords ? sizeof(Texcoords) : 0);
  for (const Attribute& each : blank.vertex_attributes) vertex += value_bytes(each.values);
  for (const Attribute& each : blank.face_attributes) triangle += value_bytes(each.values);
  return static_cast<double>(vertices) * static_cast<double>(vertex) +
         static_cast<double>(triangles) * static_cast<double>(triangle);
}

MeshOutline outline_of(const Mesh& mesh) {
  return {.blank = {.positions = emptied(mesh.positions),
                    .triangles = {},
                    .vertex_attributes = emptied(mesh.vertex_attributes),
                    .face_attributes = emptied(mesh.face_attributes),
                    .annotations = mesh.annotations},
          .vertices = static_cast<std::int64_t>(mesh.vertex_count()),
          .triangles = std::ssize(mesh.triangles),
          .has_normals = !mesh.normals.empty(),
          .has_texcoords = !mesh.texcoords.empty()};
}

}  // namespace rill
