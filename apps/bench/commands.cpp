// Whole runs of the program that lies beside this one.

#include "models.hpp"
#include "suites.hpp"

#include <rill/kernels/fractal/fractal.hpp>
#include <rill/kernels/subdivision/subdivide.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rill::bench {
namespace {

/// Starts a program with its stdout discarded, and waits for it. Returns whether it succeeded.
bool run_program(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawn(&child, arguments[0], &silence, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&silence);
  if (status == 0) waitpid(child, &status, 0);
  return status == 0;
}

/// The most host memory that a program holds. Linux would count ours in that of our own child, so
/// a shell starts it, late enough to have left it to us.
double peak_bytes_of(std::vector<std::string> words) {
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  words.insert(words.begin(), {"/bin/sh", "-c", R"((sleep 0.1; exec "$@") &)", "sh"});
  int status = 1;
  rusage usage{};
  if (run_program(words)) wait4(-1, &status, 0, &usage);
  if (status != 0) throw Error("could not measure a command's memory");
  return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

void time_command(Row& row, std::vector<std::string> words, const Digest& digest) {
  words.insert(words.begin(),
               std::filesystem::read_symlink("/proc/self/exe").replace_filename("rill"));
  const auto run_once = [&] {
    if (!run_program(words)) throw Error("rill " + words[1] + " failed");
  };
  row.rill("whole command", run_once, digest);
  row.peak_bytes = peak_bytes_of(words);
}

void time_subdivide(Row& row, const Mesh& mesh, int levels) {
  const ScratchFile input("-in.ply");
  const ScratchFile output(".ply");
  write_mesh(input.path, mesh);
  time_command(row,
               {"subdivide", input.path, "-o", output.path, "--levels", std::to_string(levels)},
               [&] { return area_of(read_mesh(output.path).mesh); });
  row.expect(area_of(subdivide(mesh, {Uniform{levels}}).mesh), 0);
  row.floor([&] { output.write_bare(); });
}

/// Checks the middle rows against the library's, on the CPU.
void time_fractal(Row& row, const std::filesystem::path& file) {
  const glm::ivec2 size = is_on_gpu() ? glm::ivec2(1920, 1080) : glm::ivec2(192, 108);
  const fractal::Band middle{size.y / 2, 4};
  const auto brightness = [](std::span<const Colour> pixels) {
    double sum = 0;
    for (const Colour pixel : pixels) sum += pixel.r + pixel.g + pixel.b;
    return sum;
  };
  const ScratchFile output(".png");
  time_command(row,
               {"fractal", file, "-o", output.path, "--samples", "1", "--size",
                std::to_string(size.x) + "x" + std::to_string(size.y)},
               [&] {
                 const Picture picture = read_picture(output.path);
                 return brightness(std::span(picture.pixels)
                                       .subspan(std::int64_t{middle.first} * size.x,
                                                std::int64_t{middle.count} * size.x));
               });
  const ScopedContext on_cpu(Backend::cpu);
  FractalRender render(read_location(file, size).location, {size});
  render.take_rows(middle);
  render.finish();
  row.expect(brightness(to_vector(render.picture())), 0);
}

}  // namespace

void time_commands(Results& results, Models& models, const std::filesystem::path& data) {
  results.row("command: subdivide icosahedron --levels 1",
              [&](Row& row) { time_subdivide(row, models["icosahedron"], 1); });
  results.row("command: subdivide " + models.large + " --levels 3",
              [&](Row& row) { time_subdivide(row, models[models.large], 3); });
  if (data.empty()) return;
  for (const std::string name : {"1e14", "1e50", "5e113", "5e227", "4e533", "1e1086"}) {
    results.row("command: fractal " + name + ".kfr, " + (is_on_gpu() ? "1920 x 1080" : "192 x 108"),
                [&](Row& row) { time_fractal(row, data / "fractal/locations" / (name + ".kfr")); });
  }
}

}  // namespace rill::bench
