#include "shell.hpp"
#include "support/backends.hpp"
#include "support/mesh_measures.hpp"

#include <rill/models/mesh_file.hpp>

#include <sstream>

using namespace rill;
using namespace rill::test;
namespace fs = std::filesystem;

BACKEND_TEST("rill subdivide: writes the mesh that it reports") {
  const std::string backend(backend_name(Context::current().backend()));
  const Shell shell;
  const Outcome outcome = shell.subdivide("octahedron", "--levels 1 --json --backend " + backend);
  CHECK(outcome.status == 0);
  CHECK(!outcome.errors.contains("dropped"));
  CHECK(outcome.json()["vertices"] == 18);
  CHECK(outcome.json()["triangles"] == 32);
  CHECK(outcome.json()["backend"] == backend);
  for (const char* key : {"read_ms", "subdivide_ms", "write_ms"}) CHECK(outcome.json()[key] > 0);
  const MeshFile file = read_mesh(shell.output());
  CHECK(file.format == MeshFormat::ply);
  CHECK(total_area(file.mesh) == doctest::Approx(2.884399));
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: lengths, and the default") {
  const auto triangles = [&](std::string_view options) {
    return subdivide("octahedron", std::string(options) + " --json").json()["triangles"].get<int>();
  };
  CHECK(triangles("") == triangles("--tolerance 0.01%"));
  // The diagonal is the root of 12.
  CHECK(triangles("--edge-length 1%") == triangles("--edge-length 0.03464102"));
  CHECK(triangles("--edge-length 1%") > triangles("--edge-length 1"));
  CHECK(triangles("--levels 02") == 128);
  CHECK(triangles("--cracks") < triangles(""));
  CHECK(triangles("--only-cracks") < triangles("--cracks"));
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: options reach the result") {
  subdivide("octahedron", "--levels 1 --limit --ascii");
  CHECK(read_mesh(output()).format == MeshFormat::ply_ascii);
  CHECK(read_mesh(output()).mesh.position(0).x == doctest::Approx(24.0 / 55));
  CHECK(subdivide("soup", "--levels 1 --no-stitch --json").json()["vertices"] == 48);
  CHECK(subdivide("octahedron", "--max-level 1").says("32 triangles stopped short"));
  CHECK(subdivide("long_box", "--check").says("check passed"));
  CHECK(subdivide("long_box", "--check --cracks").status == 1);
  CHECK(subdivide("octahedron", "--levels 1 --profile").says("refine_batch"));
  subdivide("georeferenced", "--levels 1");
  CHECK(read_mesh(output()).mesh.is_double());
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: says what it changed and left out") {
  CHECK(subdivide("soup").says("stitched seams by merging 18 vertices\n"));
  CHECK(subdivide("duplicate_face").says("dropped 1 duplicate triangle\n"));
  CHECK(subdivide("flipped_face").says("flipped 1 triangle"));
  CHECK(subdivide("unused_vertex").says("dropped 1 unused vertex\n"));
  CHECK_FALSE(subdivide("vertex_attributes").says("not carried over"));
  CHECK(subdivide("extra_elements").says("element multi_texture_vertex"));
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: a failure is one line, and leaves the output alone") {
  const auto check_failure = [&](const std::string& name, std::string_view options,
                                 std::string_view cause) {
    const Outcome outcome = subdivide(name, options);
    CAPTURE(outcome.errors);
    CHECK(outcome.status == 1);
    CHECK(outcome.out.empty());
    CHECK(outcome.lines_said() == 1);
    CHECK(outcome.says(name + ".ply"));
    CHECK(outcome.says(cause));
  };
  check_failure("truncated", "", "face 6");
  check_failure("index_out_of_range", "", "face 7");
  check_failure("points_only", "", "no faces");
  check_failure("missing", "", "No such file");
  CHECK_FALSE(fs::exists(output()));

  subdivide("octahedron", "--levels 1");
  check_failure("octahedron", "--levels 20", "8,796,093,022,208");
  CHECK(read_mesh(output()).mesh.triangles.size() == 32);
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: creases, kept boundaries and normals") {
  const auto result = [&](std::string_view name, std::string_view options) {
    REQUIRE(subdivide(name, options).status == 0);
    return read_mesh(output()).mesh;
  };
  CHECK(total_area(result("sharp_cube", "--crease-angle 30")) == doctest::Approx(6));
  CHECK(total_area(result("open_square", "--levels 2 --keep-boundary")) == doctest::Approx(1));
  CHECK(result("octahedron", "--levels 1").normals.empty());
  const Mesh mesh = result("octahedron", "--levels 1 --normals");
  REQUIRE(mesh.normals.size() == 18);
  CHECK(mesh.normals[0].x == doctest::Approx(1));
  CHECK(result("vertex_attributes", "--levels 1").vertex_attributes.at(3)[0] == 12.0625);
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: formats go by the ending, in and out") {
  const TemporaryFolder folder;
  struct Row {
    const char *name, *option;
    MeshFormat format;
  };
  // Each file is the input for the next.
  fs::path input = case_file("octahedron.ply");
  std::string_view levels = "1";
  for (const Row row :
       {Row{"a.obj", "", MeshFormat::obj}, Row{"b.STL", "", MeshFormat::stl},
        Row{"c.Off", "", MeshFormat::off}, Row{"d.stl", "--ascii", MeshFormat::stl_ascii},
        Row{"e.PLY", "--ascii", MeshFormat::ply_ascii}}) {
    const fs::path path = folder / row.name;
    CAPTURE(path);
    const Outcome outcome = rill(fmt::format("subdivide '{}' -o '{}' --json --levels {} {}",
                                             input.string(), path.string(), levels, row.option));
    CHECK(outcome.json()["vertices"] == 18);
    const MeshFile file = read_mesh(path);
    CHECK(file.format == row.format);
    CHECK(total_area(file.mesh) == doctest::Approx(2.884399));
    input = path;
    levels = "0";
  }
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: lists what the reader or the format left out") {
  const TemporaryFolder folder;
  const auto left_out = [&](std::string_view name, std::string_view output_name) {
    return rill(fmt::format("subdivide tests/cases/{}.ply -o '{}' --levels 1 --json", name,
                            (folder / output_name).string()))
        .json()["not_carried_over"];
  };
  for (const char* name : {"vertex_attributes", "face_labels", "uv_per_corner"}) {
    CHECK(left_out(name, "a.ply") == nlohmann::json::array());
  }
  CHECK(left_out("vertex_attributes", "a.stl").dump().contains("temperature"));
  CHECK(left_out("extra_elements", "a.ply").dump().contains("element "));
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: -o - prints BrookGPU's text and nothing else") {
  const Outcome outcome = rill("subdivide tests/cases/octahedron.ply --levels 1 -o -");
  CHECK(outcome.status == 0);
  CHECK(outcome.says("32 triangles"));
  std::istringstream text(outcome.out);
  std::vector<std::string> lines;
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  REQUIRE(lines.size() == 1 + 96);
  CHECK(lines[0] == "96");
  CHECK(std::ranges::count(lines, "0.516, 0.000, 0.000") == 4);
  CHECK(std::ranges::count(lines, "0.375, 0.000, -0.375") == 6);
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: a texture is still found from another folder") {
  const TemporaryFolder folder;
  fs::copy_file(case_file("uv_per_corner.ply"), folder / "in.ply");
  const fs::path texture = folder.write("my texture.png", "");
  rill(fmt::format("subdivide '{}' -o '{}' --levels 1", (folder / "in.ply").string(),
                   output().string()));
  const fs::path name = read_mesh(output()).mesh.annotations.texture_files.at(0);
  CHECK(name.is_relative());
  CHECK(fs::equivalent(output().parent_path() / name, texture));
}

TEST_CASE_FIXTURE(Shell, "rill: - is standard input, and options override what it holds") {
  CHECK(rill("info - --json", "cat tests/cases/fin.ply |").json()["triangles"] == 3);
  const nlohmann::json view =
      rill("fractal - -o /dev/null --size 2x2 --json --iterations 9 --width 0.5",
           R"(printf 'Re: 1\nIm: 2\nZoom: 1\nIterations: 1e10' |)")
          .json();
  CHECK(view["center"] == nlohmann::json::array({"1", "2"}));
  CHECK(view["width"] == "0.5");
  CHECK(view["iterations"] == 9);
}

TEST_CASE_FIXTURE(Shell, "rill: wrong usage has status 2") {
  for (const std::string options :
       {"--levels -1", "--levels 1.5", "--levels 1 --tolerance 1", "--tolerance 0",
        "--tolerance nan", "--edge-length 1mm", "--edge-length 1 --tolerance 1",
        "--cracks --only-cracks", "--levels 1 --max-level 1", "--backend gpu", "--smooth",
        "--crease-angle -1", "--crease-angle 181", "--crease-angle nan"}) {
    CAPTURE(options);
    const Outcome outcome = subdivide("octahedron", options);
    CHECK(outcome.status == 2);
    CHECK(outcome.lines_said() == 1);
  }
  CHECK(rill("").status == 2);
  for (const std::string command : {"info", "fractal", "heightfield", "plot", "ifs koch --shape"})
    CHECK(rill(command + " ''").says("'' is not the name of a file"));
  CHECK(rill("subdivide tests/cases/octahedron.ply").status == 2);
  CHECK_FALSE(fs::exists(output()));
  for (const std::string command : {"subdivide", "info", "devices"}) {
    CHECK(rill(command + " --help").out.contains("  rill " + command));
  }
}

TEST_CASE_FIXTURE(Shell, "rill info: counts, bounds and properties") {
  const nlohmann::json fin = rill("info tests/cases/fin.ply --json").json();
  CHECK(fin["vertices"] == 5);
  CHECK(fin["triangles"] == 3);
  CHECK(fin["boundary_edges"] == 6);
  CHECK(fin["nonmanifold_edges"] == 1);
  CHECK(rill("info tests/cases/points_only.ply --json").json()["bounds"] ==
        nlohmann::json{{-1, -1, -1}, {1, 1, 1}});
  CHECK(rill("info tests/cases/vertex_attributes.ply").out.contains("uchar red"));
}

TEST_CASE_FIXTURE(Shell, "rill devices: a missing back end has a reason, and is no fallback") {
  const nlohmann::json devices = rill("devices --json").json();
  CHECK(devices["cpu"]["available"] == true);
  CHECK(devices["cuda"]["available"] == has_gpu());
  CHECK(devices["cuda"].contains("reason") != has_gpu());
  CHECK(subdivide("octahedron", "--backend cuda").status == (has_gpu() ? 0 : 1));
}
