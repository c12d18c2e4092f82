#include "command.hpp"

#include <rill/kernels/subdivision/inspect.hpp>
#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {
namespace {

void add_line(Report& report, std::string_view label, std::string_view value) {
  report.text += fmt::format("{:23}{}\n", label, value);
}

void add_count(Report& report, std::string_view label, const char* key, std::int64_t count) {
  add_line(report, label, count_text(static_cast<double>(count)));
  report.json[key] = count;
}

void add_bounds(Report& report, const Mesh& mesh, const Bounds& bounds) {
  if (mesh.vertex_count() == 0) {
    report.json["bounds"] = nullptr;
    return;
  }
  const auto text = [&](glm::dvec3 point) {
    const glm::vec3 single(point);  // whose shortest digits are those of the file
    return mesh.is_double() ? fmt::format("({}, {}, {})", point.x, point.y, point.z)
                            : fmt::format("({}, {}, {})", single.x, single.y, single.z);
  };
  add_line(report, "bounds", text(bounds.low) + " to " + text(bounds.high));
  add_line(report, "diagonal", fmt::format("{:.7g}", bounds.diagonal()));
  report.json["bounds"] = {{bounds.low.x, bounds.low.y, bounds.low.z},
                           {bounds.high.x, bounds.high.y, bounds.high.z}};
  report.json["diagonal"] = bounds.diagonal();
}

void add_attributes(Report& report, std::string_view label, const char* key,
                    const std::vector<Attribute>& attributes) {
  auto& list = report.json[key] = nlohmann::ordered_json::array();
  std::vector<std::string> declarations;
  for (const Attribute& attribute : attributes) {
    const std::string name = printable(attribute.name);
    list.push_back({{"name", name}, {"type", type_name(attribute)}});
    declarations.push_back(fmt::format("{} {}", type_name(attribute), name));
    if (attribute.labels.empty()) continue;
    for (const std::string& each : attribute.labels)
      list.back()["labels"].push_back(printable(each));
    const std::int64_t count = std::ssize(attribute.labels);
    declarations.back() += fmt::format(" ({})", counted(count, "name", "names"));
  }
  if (!attributes.empty()) add_line(report, label, fmt::to_string(fmt::join(declarations, ", ")));
}

void add_texts(Report& report, std::string_view label, const char* key,
               const std::vector<std::string>& texts) {
  report.json[key] = nlohmann::ordered_json::array();
  for (const std::string& text : texts) {
    add_line(report, label, printable(text));
    report.json[key].push_back(printable(text));
  }
}

void add_contents(Report& report, const MeshFile& file) {
  const Mesh& mesh = file.mesh;
  const char* precision = mesh.is_double() ? "double" : "float";
  add_line(report, "precision", precision);
  report.json["precision"] = precision;
  if (!mesh.normals.empty()) add_line(report, "normals", "at each vertex");
  report.json["normals"] = !mesh.normals.empty();
  if (!mesh.texcoords.empty()) add_line(report, "texture coordinates", "at each corner");
  report.json["texcoords"] = !mesh.texcoords.empty();
  add_attributes(report, "vertex attributes", "vertex_attributes", mesh.vertex_attributes);
  add_attributes(report, "face attributes", "face_attributes", mesh.face_attributes);
  add_texts(report, "texture file", "texture_files", mesh.annotations.texture_files);
  add_texts(report, "material file", "material_files", mesh.annotations.material_files);
  add_texts(report, "comment", "comments", mesh.annotations.comments);
  add_texts(report, "not read", "not_read", file.not_read);
}

}  // namespace

Report info(const std::filesystem::path& file, BackendChoice backend) {
  const MeshFile model = read_model(file);
  const Mesh& mesh = model.mesh;
  constexpr double triangles_a_second = 4e6;
  const ScopedContext scope(
      choose_context(backend, {static_cast<double>(mesh.triangles.size()) / triangles_a_second}));
  const Inspection found = inspect(mesh);

  Report report;
  add_line(report, "format", format_name(model.format));
  report.json["format"] = format_name(model.format);
  add_count(report, "vertices", "vertices", static_cast<std::int64_t>(mesh.vertex_count()));
  add_count(report, "triangles", "triangles", std::ssize(mesh.triangles));
  add_count(report, "edges", "edges", found.edges);
  add_bounds(report, mesh, found.bounds);
  add_count(report, "boundary edges", "boundary_edges", found.boundary_edges);
  add_count(report, "non-manifold edges", "nonmanifold_edges", found.nonmanifold_edges);
  add_count(report, "inconsistent edges", "inconsistent_edges", found.inconsistent_edges);
  add_count(report, "non-manifold vertices", "nonmanifold_vertices", found.nonmanifold_vertices);
  add_count(report, "unused vertices", "unused_vertices", found.unused_vertices);
  add_count(report, "duplicate positions", "duplicate_positions", found.duplicate_positions);
  add_count(report, "degenerate triangles", "degenerate_triangles", found.degenerate_triangles);
  add_count(report, "duplicate triangles", "duplicate_triangles", found.duplicate_triangles);
  add_contents(report, model);
  return report;
}

}  // namespace rill::app
