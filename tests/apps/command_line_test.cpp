#include "support/backends.hpp"
#include "support/files.hpp"
#include "support/mesh_measures.hpp"

#include <rill/models/mesh_file.hpp>

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <sstream>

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
  /// `before` is shell text that goes in front of the program.
  Outcome rill(std::string_view arguments, std::string_view before = "") const {
    const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("rill");
    const std::string line =
        fmt::format("{} '{}' {} >'{}' 2>'{}'", before, program.string(), arguments,
                    (folder_ / "out").string(), (folder_ / "errors").string());
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read_bytes(folder_ / "out"), read_bytes(folder_ / "errors")};
  }

  Outcome subdivide(std::string_view name, std::string_view options = "") const {
    return rill(
        fmt::format("subdivide tests/cases/{}.ply -o '{}' {}", name, output().string(), options));
  }

  fs::path output() const { return folder_ / "smooth.ply"; }

  /// Starts the program, and interrupts it once a file with a megabyte in it is open in `folder`.
  /// Returns its wait status.
  static int interrupt(const std::string& arguments, const fs::path& folder) {
    const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("rill");
    const std::string line = fmt::format("exec '{}' {} 2>/dev/null", program.string(), arguments);
    const pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
      std::signal(SIGINT, SIG_DFL);
      execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
      _exit(127);
    }
    int status = 0;
    while (!is_writing(child, folder)) {
      if (waitpid(child, &status, WNOHANG) == child) return status;
      usleep(1000);
    }
    kill(child, SIGINT);
    waitpid(child, &status, 0);
    return status;
  }

 private:
  static bool is_writing(pid_t process, const fs::path& folder) {
    std::error_code gone;
    for (fs::directory_iterator file(fmt::format("/proc/{}/fd", process), gone), end; file != end;
         file.increment(gone)) {
      if (fs::read_symlink(*file, gone).parent_path() != fs::canonical(folder)) continue;
      if (fs::file_size(*file, gone) > 1'000'000 && !gone) return true;
    }
    return false;
  }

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
  CHECK(left_out("vertex_attributes", "a.stl").dump().find("temperature") != std::string::npos);
  CHECK(left_out("extra_elements", "a.ply").dump().find("element ") != std::string::npos);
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

TEST_CASE_FIXTURE(Shell, "rill subdivide: a job that is cut short leaves only the older file") {
  const TemporaryFolder folder;
  const fs::path path = folder.write("smooth.ply", "older");
  const std::string job =
      fmt::format("subdivide tests/cases/octahedron.ply -o '{}' --backend cpu --ascii --levels ",
                  path.string());
  SUBCASE("by Ctrl-C") {
    const int status = interrupt(job + "10", folder.path());
    CHECK((WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128) == SIGINT);
  }
  SUBCASE("by a limit on the size of files") {
    const Outcome outcome = rill(job + "6", "ulimit -f 100;");
    CHECK(outcome.status == 1);
    CHECK(outcome.says("smooth.ply"));
  }
  CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
  CHECK(read_bytes(path).substr(0, 10) == "older");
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
