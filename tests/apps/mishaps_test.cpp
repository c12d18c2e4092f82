// The program past its limits, out of room, interrupted, or given odd places to write to.

#include "shell.hpp"
#include "support/sanitizer.hpp"

#include <rill/models/mesh_file.hpp>

#include <doctest/doctest.h>
#include <unistd.h>

#include <csignal>

namespace rill::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view little_memory = is_sanitized ? "" : "ulimit -v 4000000;";

/// A folder that holds an octahedron and an older result, in which the program runs.
struct Workplace {
  Workplace() {
    fs::copy_file(case_file("octahedron.ply"), folder / "in.ply");
    folder.write("older.ply", "older");
  }

  std::string entering() const { return fmt::format("cd '{}';", folder.path().string()); }

  Outcome run(std::string_view arguments, std::string_view before = "") const {
    return shell.rill(fmt::format("{} --backend cpu", arguments), entering().append(before));
  }

  /// It must fail in one line, and change no file.
  void check_refusal(std::string_view arguments, std::string_view cause,
                     std::string_view before = "") const {
    const auto files = contents();
    const Outcome outcome = run(arguments, before);
    INFO(arguments, " says ", outcome.errors);
    CHECK(outcome.status == 1);
    CHECK(outcome.lines_said() == 1);
    CHECK(outcome.says(cause));
    CHECK((contents() == files));
  }

  std::map<fs::path, std::string> contents() const {
    std::map<fs::path, std::string> files;
    for (const fs::directory_entry& file : fs::directory_iterator(folder.path()))
      files[file] = read_bytes(file);
    return files;
  }

  TemporaryFolder folder;
  Shell shell;
};

/// Whether a process has a file with a megabyte in it open in the folder.
bool is_writing(pid_t process, const fs::path& folder) {
  std::error_code gone;
  for (fs::directory_iterator file(fmt::format("/proc/{}/fd", process), gone), end; file != end;
       file.increment(gone)) {
    if (fs::read_symlink(*file, gone).parent_path() != fs::canonical(folder)) continue;
    if (fs::file_size(*file, gone) > 1'000'000 && !gone) return true;
  }
  return false;
}

/// Runs a shell's line, and signals it once it writes in the folder. Returns its wait status.
int interrupt(const std::string& line, const fs::path& folder, int signal) {
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    std::signal(signal, SIG_DFL);
    execl("/bin/sh", "sh", "-c", line.c_str(), nullptr);
    _exit(127);
  }
  int status = 0;
  while (!is_writing(child, folder)) {
    if (waitpid(child, &status, WNOHANG) == child) return status;
    usleep(1000);
  }
  kill(child, signal);
  waitpid(child, &status, 0);
  return status;
}

TEST_CASE_FIXTURE(Workplace, "mishaps: what is past a limit is refused in little memory") {
  folder.write("claims.ply",
               "ply\nformat binary_little_endian 1.0\nelement vertex 2000000000\n"
               "property float x\nproperty float y\nproperty float z\nend_header\n" +
                   std::string(2'000'000, '\0'));
  folder.write("claims.pgm", "P5 100000 100000 255\n123");
  check_refusal("info claims.ply", "ends inside vertex 166666", little_memory);
  check_refusal("heightfield claims.pgm -o older.ply", "ends before its last pixel", little_memory);
  check_refusal("subdivide in.ply -o older.ply --levels 20", "the limit is", little_memory);
  check_refusal("subdivide in.ply -o older.ply --edge-length 1e-9", "would have", little_memory);
  check_refusal("ifs menger --level 20 -o older.ply", "too many", little_memory);
  CHECK(run("fractal -o wide.png --size 100000x100").says("up to 65536 a side"));
}

TEST_CASE_FIXTURE(Workplace, "mishaps: the output may not be an input, by any name") {
  fs::create_symlink("in.ply", folder / "link.ply");
  folder.write("a.ppm", "P2 2 2 9 1 2 3 4");
  for (const char* arguments : {"subdivide in.ply -o in.ply", "subdivide in.ply -o ./link.ply",
                                "subdivide - -o in.ply <in.ply", "view link.ply -o in.ply",
                                "ifs koch --shape in.ply -o in.ply", "heightfield a.ppm -o a.ppm",
                                "fractal a.ppm -o a.ppm", "plot a.ppm -o a.ppm"}) {
    check_refusal(arguments, "is also the input");
  }
}

TEST_CASE_FIXTURE(Workplace, "mishaps: there is no room") {
  for (const char* arguments :
       {"subdivide in.ply --levels 1 -o /dev/full", "fractal --size 2x2 -o /dev/full",
        "info in.ply >/dev/full", "info --help >/dev/full"}) {
    check_refusal(arguments, "No space left on device");
  }
  constexpr std::string_view small_files = "ulimit -f 100;";
  check_refusal("subdivide in.ply --levels 6 --ascii -o older.ply", "older.ply", small_files);
  check_refusal("fractal -o a.ppm", "a.ppm: the picture would take 1.4 MB", small_files);
  check_refusal("subdivide in.ply -o missing/a.ply", "there is no folder missing");
}

TEST_CASE_FIXTURE(Workplace,
                  "mishaps: pipes and devices are written directly, and may close early") {
  constexpr std::string_view reader = "mkfifo fifo; head -c 4 fifo >/dev/null &";
  const Outcome outcome = run("subdivide in.ply --levels 7 -o fifo", reader);
  CHECK(outcome.status == 1);
  CHECK(outcome.errors == "rill: fifo: cannot write: Broken pipe\n");
  CHECK(run("fractal --size 2x2 -o /dev/stdout").out.starts_with("\x89PNG"));
  CHECK(run("ifs koch --level 1 -o /dev/stdout").out.starts_with("ply\n"));
  CHECK(run("ifs fern --points 9 --size 2x2 -o /dev/stdout").out.starts_with("\x89PNG"));
  CHECK(run("subdivide in.ply --levels 1 -o /dev/null >/dev/null").errors.empty());
}

TEST_CASE_FIXTURE(Workplace, "mishaps: an interrupted job says so, and changes no file") {
  const auto files = contents();
  const TemporaryFolder other;
  const std::string line = fmt::format(
      "{} exec '{}' subdivide in.ply -o older.ply --backend cpu --ascii --levels 10 2>'{}'",
      entering(), Shell::program(), (other / "errors").string());
  for (const int signal : {SIGINT, SIGTERM}) {
    const int status = interrupt(line, folder.path(), signal);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == signal));
    CHECK(read_bytes(other / "errors") == "rill: interrupted\n");
    CHECK((contents() == files));
  }
}

TEST_CASE_FIXTURE(Workplace, "mishaps: names with accents, blanks and controls stay text") {
  std::string text = read_bytes(folder / "in.ply");
  folder.write("Größe \x1b\xe9.ply", text.insert(text.find("element"), "comment \"\x1b[2J\xe9\n"));
  const Outcome outcome = run("subdivide 'Größe \x1b\xe9.ply' -o 'à \x1b.ply' --levels 1");
  CHECK(outcome.out.starts_with(R"(à \x1b.ply: 18 vertices)"));
  CHECK(read_mesh(folder / "à \x1b.ply").mesh.triangles.size() == 32);
  CHECK(run("info 'Größe \x1b\xe9.ply' --json").json()["comments"].back() == R"("\x1b[2J\xe9)");
}

}  // namespace
}  // namespace rill::test
