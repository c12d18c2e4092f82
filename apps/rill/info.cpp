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

void add_contents(Report& report, const PlyFile& file) {
  auto elements = nlohmann::ordered_json::array();
  for (const PlyFile::Element& element : file.elements) {
    auto properties = nlohmann::ordered_json::array();
    std::vector<std::string> declarations;
    for (const PlyFile::Property& property : element.properties) {
      properties.push_back({{"name", printable(property.name)}, {"type", property.type}});
      declarations.push_back(property.type + " " + printable(property.name));
    }
    const std::string name = printable(element.name);
    elements.push_back({{"name", name}, {"count", element.count}, {"properties", properties}});
    add_line(report, "element",
             fmt::format("{} ({}): {}", name, count_text(static_cast<double>(element.count)),
                         fmt::join(declarations, ", ")));
  }
  report.json["elements"] = elements;

  report.json["comments"] = nlohmann::ordered_json::array();
  for (const std::string& comment : file.comments) {
    add_line(report, "comment", printable(comment));
    report.json["comments"].push_back(printable(comment));
  }
}

}  // namespace

Report info(const std::filesystem::path& file, BackendChoice backend) {
  const PlyFile ply = read_model(file);
  const Mesh& mesh = ply.mesh;
  constexpr double triangles_a_second = 4e6;
  const ScopedContext scope(
      choose_context(backend, {static_cast<double>(mesh.triangles.size()) / triangles_a_second}));
  const Inspection found = inspect(mesh);

  Report report;
  add_line(report, "format", format_name(ply.format));
  report.json["format"] = format_name(ply.format);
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
  add_contents(report, ply);
  return report;
}

}  // namespace rill::app
