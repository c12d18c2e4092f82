#include "command.hpp"

#include <rill/models/output_file.hpp>
#include <rill/runtime/tally.hpp>

#include <fmt/format.h>

#include <csignal>
#include <iostream>

namespace rill::app {
namespace {

constexpr int failure = 1;

void show_profile(const Tally& tally, nlohmann::ordered_json& json) {
  json = nlohmann::ordered_json::array();
  std::cerr << fmt::format("{:24}{:>7}{:>16}{:>12}{:>12}\n", "kernel", "calls", "elements", "ms",
                           "copied");
  for (const Tally::Row& row : tally.rows()) {
    std::cerr << fmt::format("{:24}{:7}{:>16}{:12.3f}{:>12}\n", row.name, row.calls,
                             count_text(static_cast<double>(row.elements)), row.time.count(),
                             row.bytes > 0 ? bytes_text(static_cast<double>(row.bytes)) : "");
    json.push_back({{"kernel", row.name},
                    {"calls", row.calls},
                    {"elements", row.elements},
                    {"bytes", row.bytes},
                    {"ms", row.time.count()}});
  }
}

struct Dispatch {
  Report operator()(DevicesJob /*job*/) const { return devices(backend); }
  Report operator()(const InfoJob& job) const { return info(job.file, backend); }
  Report operator()(const SubdivideJob& job) const { return subdivide(job, backend); }
  Report operator()(const FractalJob& job) const { return run_fractal(job, backend); }
  Report operator()(const IfsJob& job) const { return run_ifs(job, backend); }
  Report operator()(const HeightfieldJob& job) const { return run_heightfield(job, backend); }
  Report operator()(const PlotJob& job) const { return plot(job, backend); }

  Report operator()(const ViewJob& job) const {
    const bool needs_camera = !job.writes_mesh || job.pixels;
    return needs_camera ? view(job, backend) : subdivide(job, backend);
  }

  BackendChoice backend;
};

constexpr auto writes_to_stdout = [](const auto& job) {
  if constexpr (requires { job.output; })
    return is_stdout(job.output);
  else
    return false;
};

void carry_out(const Request& request) {
  Dispatch dispatch{request.backend == "cpu" ? Backend::cpu : Backend::cuda};
  if (request.backend == "auto") dispatch.backend = requested_backend();
  std::optional<Tally> tally;
  if (request.profile) tally.emplace();

  // A file that is written to stdout must not have the report after it.
  std::ostream& out = std::visit(writes_to_stdout, request.job) ? std::cerr : std::cout;
  Report report = std::visit(dispatch, request.job);
  if (tally) show_profile(*tally, report.json["profile"]);

  out << (request.json ? report.json.dump() + "\n" : report.text) << std::flush;
  if (!out) throw Error("cannot write to standard output");
}

void end_without_leftovers(int signal) {
  remove_unfinished_files();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void handle_signals() {
  // Past a limit on file size, a write then fails with a message instead of killing the program.
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(signal, SIG_IGN) != SIG_IGN) std::signal(signal, end_without_leftovers);
  }
}

int run_program(int count, char** arguments) {
  program_arguments = arguments;
  const std::variant<Request, int> parsed = parse_command_line(count, arguments);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  carry_out(std::get<Request>(parsed));
  return 0;
}

}  // namespace
}  // namespace rill::app

int main(int count, char** arguments) {
  rill::app::handle_signals();
  try {
    return rill::app::run_program(count, arguments);
  } catch (const std::bad_alloc&) {
    rill::app::say("not enough memory");
  } catch (const std::exception& error) {
    rill::app::say(error.what());
  }
  return rill::app::failure;
}
