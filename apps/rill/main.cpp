#include "command.hpp"
#include "signals.hpp"

#include <rill/models/file_error.hpp>
#include <rill/runtime/tally.hpp>

#include <fmt/format.h>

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

/// What a job reads and writes. A name that is not given is empty.
struct Files {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
};

Files files_of(DevicesJob /*job*/) { return {}; }
Files files_of(const InfoJob& job) { return {{job.file}, {}}; }
Files files_of(const SubdivideJob& job) { return {{job.input}, job.output}; }
Files files_of(const FractalJob& job) { return {{job.file}, job.output}; }
Files files_of(const HeightfieldJob& job) { return {{job.image}, job.output}; }
Files files_of(const PlotJob& job) { return {{job.input}, job.output}; }
Files files_of(const IfsJob& job) {
  return {{job.is_built_in ? "" : job.source, job.shape}, job.output};
}

void carry_out(const Request& request) {
  Dispatch dispatch{request.backend == "cpu" ? Backend::cpu : Backend::cuda};
  if (request.backend == "auto") dispatch.backend = requested_backend();
  std::optional<Tally> tally;
  if (request.profile) tally.emplace();

  const Files files = std::visit([](const auto& job) { return files_of(job); }, request.job);
  protect_inputs(files.inputs, files.output);
  // A file that is written to stdout must not have the report after it, unless both are discarded.
  const bool is_stdout_taken = files.output != "/dev/null" && is_stdout(files.output);
  std::ostream& out = is_stdout_taken ? std::cerr : std::cout;
  Report report = std::visit(dispatch, request.job);
  if (tally) show_profile(*tally, report.json["profile"]);

  out << (request.json ? report.json.dump() + "\n" : report.text);
}

int run_program(int count, char** arguments) {
  program_arguments = arguments;
  const std::variant<Request, int> parsed = parse_command_line(count, arguments);
  const int* status = std::get_if<int>(&parsed);
  if (status == nullptr) carry_out(std::get<Request>(parsed));
  if (!std::cout.flush()) throw_cannot("write", "standard output");
  return status == nullptr ? 0 : *status;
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
