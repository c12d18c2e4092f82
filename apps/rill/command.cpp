#include "command.hpp"

#include <rill/models/file_error.hpp>
#include <rill/models/printable.hpp>
#include <rill/runtime/parallel.hpp>

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <iostream>

namespace rill::app {

Context choose_context(BackendChoice backend, Workload workload) {
  if (backend) return Context(*backend);
  constexpr double starting_cuda = 0.4;
  constexpr double fetched_a_second = 15e9;
  const double on_gpu = starting_cuda + workload.result_bytes / fetched_a_second;
  const bool is_long = workload.seconds_on_one_core > on_gpu * detail::thread_count();
  return is_long ? Context::best() : Context(Backend::cpu);
}

Context choose_context(BackendChoice backend, const SceneJob& job, Workload workload) {
  return choose_context(backend, job.output.empty() ? Workload{HUGE_VAL} : workload);
}

bool is_stdout(const std::filesystem::path& path) {
  // Unlike std::filesystem::equivalent, this works for pipes and terminals.
  struct stat named{};
  struct stat out{};
  return stat(path.c_str(), &named) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
         named.st_dev == out.st_dev && named.st_ino == out.st_ino;
}

void protect_inputs(std::span<const std::filesystem::path> inputs,
                    const std::filesystem::path& output) {
  for (const std::filesystem::path& input : inputs) {
    std::error_code ignored;
    if (is_regular_file(input, ignored) && equivalent(input, output, ignored))
      throw_file_error(output, "is also the input, which would be lost; give another name");
  }
}

void say(std::string_view message) { std::cerr << "rill: " + printable(message) + "\n"; }

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count_text(static_cast<double>(count)), count == 1 ? one : many);
}

MeshFile read_model(const std::filesystem::path& path) {
  MeshFile file = read_mesh(path);
  for (const std::string& note : file.notes) say(note);
  return file;
}

}  // namespace rill::app
