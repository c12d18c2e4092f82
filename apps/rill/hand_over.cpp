// The commands that draw, in the program that has no GL.

#include "command.hpp"

#include <rill/models/file_error.hpp>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace rill::app {
namespace {

/// It does not if the system lacks one of its libraries.
bool starts(std::string program) {
  std::string option = "--version";
  const std::array<char*, 3> arguments{program.data(), option.data(), nullptr};
  posix_spawn_file_actions_t silence;
  posix_spawn_file_actions_init(&silence);
  posix_spawn_file_actions_addopen(&silence, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  int status = posix_spawn(&child, program.c_str(), &silence, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&silence);
  if (status == 0) waitpid(child, &status, 0);
  return status == 0;
}

[[noreturn]] void hand_over() {
  const auto program =
      std::filesystem::read_symlink("/proc/self/exe").replace_filename("rill-visual");
  if (!exists(program)) {
    throw BackendError("there is no rill-visual beside rill; it is built with RILL_VIEWER=ON");
  }
  if (!starts(program)) throw BackendError("the program rill-visual does not start");
  execv(program.c_str(), program_arguments);
  throw_cannot("run", program);
}

}  // namespace

Report view(const ViewJob& /*job*/, BackendChoice /*backend*/) { hand_over(); }
Report explore(const FractalJob& /*job*/, BackendChoice /*backend*/) { hand_over(); }
Report plot(const PlotJob& /*job*/, BackendChoice /*backend*/) { hand_over(); }

Report show_ifs(const IfsJob& /*job*/, BackendChoice /*backend*/) { hand_over(); }
Report show_heightfield(const HeightfieldJob& /*job*/, BackendChoice /*backend*/) { hand_over(); }

Report graphics(BackendChoice /*backend*/) {
  try {
    hand_over();
  } catch (const Error& error) {
    return no_graphics(error);
  }
}

}  // namespace rill::app
