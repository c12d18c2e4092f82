#include "models/mesh_text.hpp"
#include "support/mesh_measures.hpp"
#include "support/ply_index.hpp"

#include <rill/models/mesh_file.hpp>

#include <doctest/doctest.h>

namespace rill::test {
namespace {

void check_bounds(const Mesh& mesh, const std::string& listed) {
  std::istringstream numbers(listed);
  const auto [low, high] = corners_of_box(mesh);
  for (const double actual : {low.x, low.y, low.z, high.x, high.y, high.z}) {
    double expected = 0;
    REQUIRE(static_cast<bool>(numbers >> expected));
    // The index gives nine digits for floats and twelve for doubles.
    CHECK(std::abs(actual - expected) <= std::abs(expected) * (mesh.is_double() ? 1e-11 : 1e-8));
  }
}

TEST_CASE("ply: published files match their index" * doctest::skip(!has_data())) {
  const std::vector<IndexRow> rows = read_ply_index();
  CHECK(rows.size() >= 59);
  for (const IndexRow& row : rows) {
    INFO(row.at("file"));
    const MeshFile file = read_mesh(file_of(row));
    CHECK(keyword_of(file.format) == row.at("format"));
    CHECK(file.mesh.vertex_count() == std::stoul(row.at("vertices")));
    CHECK(file.mesh.triangles.size() == std::stoul(row.at("triangles")));
    if (file.mesh.vertex_count() > 0) check_bounds(file.mesh, row.at("bbox_min_max"));

    const EdgeCensus edges = edge_census(file.mesh);
    CHECK(edges.all == std::stoi(row.at("edges")));
    CHECK(edges.boundary == std::stoi(row.at("boundary_edges")));
    CHECK(edges.nonmanifold == std::stoi(row.at("nonmanifold_edges")));
    CHECK(edges.inconsistent == std::stoi(row.at("inconsistent_winding_edges")));
  }
}

TEST_CASE("ply: published files are written back whole" * doctest::skip(!has_data())) {
  for (const IndexRow& row : read_ply_index()) {
    INFO(row.at("file"));
    const std::string bytes = written(read_mesh(file_of(row)).mesh, MeshFormat::ply);
    const MeshFile again = read_mesh_bytes(bytes);
    CHECK(again.not_read.empty());
    CHECK((written(again.mesh, MeshFormat::ply) == bytes));
  }
}

TEST_CASE("ply: face colours that mean nothing are left out" * doctest::skip(!has_data())) {
  const MeshFile file = read_mesh(data_file("ply/trimesh_fuze_ascii.ply"));
  CHECK(file.not_read == Lines{"face red", "face green", "face blue", "face alpha"});
  CHECK(file.mesh.texcoords.size() == 1000);
}

TEST_CASE("ply: published twins in different formats agree" * doctest::skip(!has_data())) {
  const auto mesh = [](const std::string& name) {
    return geometry_of(read_mesh(data_file("ply/" + name + ".ply")).mesh);
  };
  CHECK(mesh("trimesh_fuze").triangles == mesh("trimesh_fuze_ascii").triangles);
  CHECK(mesh("happly_platonic_shelf") == mesh("happly_platonic_shelf_ascii"));
  CHECK(mesh("happly_platonic_shelf") == mesh("happly_platonic_shelf_big_endian"));
  CHECK(mesh("mdal_all_features_inv") == mesh("mdal_all_features_binary_be"));
}

}  // namespace
}  // namespace rill::test
