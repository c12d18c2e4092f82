#include "support/backends.hpp"
#include "support/files.hpp"
#include "support/mesh_measures.hpp"

#include <rill/models/mesh_file.hpp>

#include <fmt/format.h>
#include <sys/wait.h>
#include <nlohmann/json.hpp>

using namespace rill;
using namespace rill::test;
namespace fs = std::filesystem;

namespace {

struct Outcome {
  int status;
  std::string out, errors;

  nlohmann::json json() const { return nlohmann::json::parse(out); }
  bool says(std::string_view text) const { return errors.find(text) != std::string::npos; }
  std::int64_t lines_said() const { return std::ranges::count(errors, '\n'); }
};

/// Runs the program that was built beside the tests.
class Shell {
 public:
  Outcome rill(std::string_view arguments) const {
    const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("rill");
    const std::string line = fmt::format("'{}' {} >'{}' 2>'{}'", program.string(), arguments,
                                         (folder_ / "out").string(), (folder_ / "errors").string());
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read_bytes(folder_ / "out"), read_bytes(folder_ / "errors")};
  }

  Outcome subdivide(std::string_view name, std::string_view options = "") const {
    return rill(
        fmt::format("subdivide tests/cases/{}.ply -o '{}' {}", name, output().string(), options));
  }

  fs::path output() const { return folder_ / "smooth.ply"; }

 private:
  TemporaryFolder folder_;
};

}  // namespace

BACKEND_TEST("rill subdivide: writes the mesh that it reports") {
  const std::string backend(backend_name(Context::current().backend()));
  const Shell shell;
  const Outcome outcome = shell.subdivide("octahedron", "--levels 1 --json --backend " + backend);
  CHECK(outcome.status == 0);
  CHECK(outcome.errors.find("dropped") == std::string::npos);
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
  CHECK(subdivide("octahedron", "--levels 1 --profile").says("refine_patch"));
  subdivide("georeferenced", "--levels 1");
  CHECK(read_mesh(output()).mesh.is_double());
}

TEST_CASE_FIXTURE(Shell, "rill subdivide: says what it changed and left out") {
  CHECK(subdivide("soup").says("stitched seams by merging 18 vertices\n"));
  CHECK(subdivide("duplicate_face").says("dropped 1 duplicate triangle\n"));
  CHECK(subdivide("flipped_face").says("flipped 1 triangle"));
  CHECK(subdivide("unused_vertex").says("dropped 1 unused vertex\n"));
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

TEST_CASE_FIXTURE(Shell, "rill: wrong usage has status 2") {
  for (const std::string options :
       {"--levels -1", "--levels 1.5", "--levels 1 --tolerance 1", "--tolerance 0",
        "--tolerance nan", "--edge-length 1mm", "--edge-length 1 --tolerance 1",
        "--cracks --only-cracks", "--levels 1 --max-level 1", "--backend gpu", "--smooth"}) {
    CAPTURE(options);
    const Outcome outcome = subdivide("octahedron", options);
    CHECK(outcome.status == 2);
    CHECK(outcome.lines_said() == 1);
  }
  CHECK(rill("").status == 2);
  CHECK(rill("subdivide tests/cases/octahedron.ply -o /missing/smooth.STL").says("only PLY"));
  CHECK(rill("subdivide tests/cases/octahedron.ply").status == 2);
  CHECK_FALSE(fs::exists(output()));
  for (const std::string command : {"subdivide", "info", "devices"}) {
    CHECK(rill(command + " --help").out.find("  rill " + command) != std::string::npos);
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
  CHECK(rill("info tests/cases/vertex_attributes.ply").out.find("uchar red") != std::string::npos);
}

TEST_CASE_FIXTURE(Shell, "rill devices: a missing back end has a reason, and is no fallback") {
  const nlohmann::json devices = rill("devices --json").json();
  CHECK(devices["cpu"]["available"] == true);
  CHECK(devices["cuda"]["available"] == has_gpu());
  CHECK(devices["cuda"].contains("reason") != has_gpu());
  CHECK(subdivide("octahedron", "--backend cuda").status == (has_gpu() ? 0 : 1));
}
