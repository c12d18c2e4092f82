#include "process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

namespace rill::test {

std::string built_program(std::string_view name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

bool eventually(const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(60);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    usleep(10'000);
  }
  return true;
}

Process::Process(const Words& command, const Words& settings) {
  Words words{"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-C", folder.path()};
  words.insert(words.end(), settings.begin(), settings.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 1, folder.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, 2, folder.write("errors", "").c_str(), O_WRONLY, 0);
  if (posix_spawnp(&id_, "env", &files, nullptr, arguments.data(), environ) != 0) status_ = -1;
  posix_spawn_file_actions_destroy(&files);
}

Process::~Process() {
  if (status_) return;
  kill(id_, SIGTERM);
  waitpid(id_, nullptr, 0);
}

int Process::wait() {
  eventually([&] {
    if (int status = 0; !status_ && waitpid(id_, &status, WNOHANG) == id_) {
      status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }
    return status_.has_value();
  });
  return status_.value_or(-1);
}

std::string Process::processor_use() const {
  // The 14th and 15th fields are the clock ticks of all of its threads.
  std::ifstream file("/proc/" + std::to_string(id_) + "/stat");
  Words fields(15);
  for (std::string& field : fields) file >> field;
  return fields[13] + " " + fields[14];
}

}  // namespace rill::test
