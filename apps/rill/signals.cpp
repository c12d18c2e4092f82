#include "signals.hpp"

#include <rill/models/output_file.hpp>

#include <unistd.h>

#include <csignal>
#include <tuple>

namespace rill::app {
namespace {

// It ends by the same signal, since only that stops a shell's loop too.
void end_without_leftovers(int signal) {
  remove_unfinished_files();
  std::signal(signal, SIG_DFL);
  // A terminal's line holds ^C, and maybe the progress bar.
  std::string_view message = "\nrill: interrupted\n";
  if (isatty(STDERR_FILENO) == 0) message.remove_prefix(1);
  std::ignore = write(STDERR_FILENO, message.data(), message.size());
  std::raise(signal);
}

}  // namespace

void handle_signals() {
  // A write to a closed pipe, or past the limit on file size, then fails like any other.
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, end_without_leftovers);
  }
}

}  // namespace rill::app
