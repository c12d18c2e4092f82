#include "command.hpp"

#include <rill/runtime/tally.hpp>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <charconv>
#include <csignal>
#include <functional>
#include <iostream>

namespace rill::app {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;

/// What the command line asks for.
struct Request {
  std::function<Report(BackendChoice)> command;
  std::string backend = "auto";
  bool json = false;
  bool profile = false;

  std::filesystem::path file;
  SubdivideJob job;
  Uniform uniform;
  Adaptive adaptive;
};

CLI::App& add_command(CLI::App& app, Request& request, const std::string& name,
                      const std::string& description, const std::string& examples) {
  CLI::App& command = *app.add_subcommand(name, description);
  command.footer(examples);
  const std::string group = "Options of every command";
  command
      .add_option("--backend", request.backend, "Where to compute; auto also heeds RILL_BACKEND")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}))
      ->group(group);
  command.add_flag("--json", request.json, "Print the result as one JSON object")->group(group);
  command.add_flag("--profile", request.profile, "Time each kernel")->group(group);
  return command;
}

/// Whether all of the text is a decimal number. CLI11's own conversion would read "010" as octal.
template <class Number>
bool parse_number(std::string_view text, Number& number) {
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end();
}

CLI::Option* add_level(CLI::App& command, const std::string& name, const std::string& description,
                       const std::function<void(int)>& set) {
  const auto parse = [=](const std::string& text) {
    int level = 0;
    if (!parse_number(text, level) || level < 0 || level > Adaptive::deepest_level) {
      throw CLI::ValidationError(name, fmt::format("'{}' is not a whole number from 0 to {}", text,
                                                   Adaptive::deepest_level));
    }
    set(level);
  };
  return command.add_option_function<std::string>(name, parse, description)->type_name("N");
}

CLI::Option* add_criterion(CLI::App& command, const std::string& name,
                           const std::string& description, Criterion criterion, Adaptive& options) {
  const auto parse = [=, &options](const std::string& text) {
    const bool is_share = text.ends_with('%');
    double value = 0;
    if (!parse_number(std::string_view(text).substr(0, text.size() - (is_share ? 1 : 0)), value) ||
        !std::isfinite(value) || value <= 0) {
      throw CLI::ValidationError(
          name, fmt::format("'{}' is not a length above zero, such as 0.05 or 0.1%", text));
    }
    options.criterion = criterion;
    options.bound = is_share ? percent(value) : Length{value};
  };
  return command.add_option_function<std::string>(name, parse, description)->type_name("LENGTH");
}

/// Returns the complaint, if the name promises another format.
std::string unless_ply_can_be_meant(const std::string& name) {
  const std::string ending =
      CLI::detail::to_lower(std::filesystem::path(name).extension().string());
  for (const char* other : {".obj", ".stl", ".off", ".glb", ".gltf", ".fbx", ".dae", ".3mf", ".usd",
                            ".vtk", ".png", ".jpg", ".gz", ".zip"}) {
    if (ending == other) return "only PLY can be written, not " + ending;
  }
  return "";
}

void add_subdivide(CLI::App& app, Request& request) {
  CLI::App& command = add_command(
      app, request, "subdivide", "Smooth a mesh by Loop subdivision",
      "A LENGTH is in the model's units, or a share of its diagonal if it ends in %.\n\n"
      "Examples:\n"
      "  rill subdivide creature.ply -o smooth.ply\n"
      "  rill subdivide creature.ply -o smooth.ply --edge-length 0.5%\n"
      "  rill subdivide creature.ply -o smooth.ply --levels 3 --limit");
  SubdivideJob& job = request.job;
  Adaptive& adaptive = request.adaptive;
  command.add_option("input", job.input, "The PLY file to read")->required()->type_name("FILE");
  command.add_option("-o,--output", job.output, "The PLY file to write")
      ->check(unless_ply_can_be_meant)
      ->required()
      ->type_name("FILE");

  auto* tolerance = add_criterion(command, "--tolerance",
                                  "Split until the limit surface is this near (default: 0.01%)",
                                  Criterion::tolerance, adaptive);
  auto* edge_length = add_criterion(command, "--edge-length", "Split until no edge is longer",
                                    Criterion::edge_length, adaptive);
  auto* levels = add_level(command, "--levels", "Split every triangle N times",
                           [&](int level) { request.uniform.levels = level; });
  command.add_flag("--limit", request.uniform.limit, "Move the vertices onto the limit surface")
      ->needs(levels);
  auto* max_level = add_level(command, "--max-level", "Split no triangle more than N times",
                              [&](int level) { adaptive.max_level = level; });
  auto* cracks = command.add_flag_callback(
      "--cracks", [&] { adaptive.cracks = Cracks::leave_open; }, "Leave the T-junctions open");
  auto* only_cracks = command.add_flag_callback(
      "--only-cracks", [&] { adaptive.cracks = Cracks::only_repairs; },
      "Write only the triangles that repair T-junctions");
  auto* check = command.add_flag("--check", job.options.check,
                                 "Fail unless the result has the input's topology");
  command.add_flag_callback(
      "--no-stitch", [&] { job.options.stitch = false; }, "Leave seams and soups unjoined");
  command.add_flag("--ascii", job.ascii, "Write text instead of binary");

  levels->excludes(tolerance, edge_length, max_level, cracks, only_cracks);
  tolerance->excludes(edge_length);
  only_cracks->excludes(cracks, check);

  command.callback([&, levels] {
    job.options.refinement = adaptive;
    if (levels->count() > 0) job.options.refinement = request.uniform;
    request.command = [&](BackendChoice backend) { return subdivide(job, backend); };
  });
}

void add_commands(CLI::App& app, Request& request) {
  add_subdivide(app, request);

  add_command(app, request, "info", "Show a mesh's counts, bounds, properties and defects",
              "Example:\n  rill info creature.ply")
      .callback([&] {
        request.command = [&](BackendChoice backend) { return info(request.file, backend); };
      })
      ->add_option("file", request.file, "The PLY file to read")
      ->required()
      ->type_name("FILE");

  add_command(app, request, "devices", "List the back ends, and why one is missing",
              "Example:\n  rill devices")
      .callback([&] { request.command = [](BackendChoice /*backend*/) { return devices(); }; });
}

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

void carry_out(const Request& request) {
  BackendChoice backend = request.backend == "cpu" ? Backend::cpu : Backend::cuda;
  if (request.backend == "auto") backend = requested_backend();
  std::optional<Tally> tally;
  if (request.profile) tally.emplace();

  Report report = request.command(backend);
  if (tally) show_profile(*tally, report.json["profile"]);

  // A mesh that was written to stdout must not have the report after it.
  std::error_code ignored;
  std::ostream& out = std::filesystem::equivalent(request.job.output, "/dev/stdout", ignored)
                          ? std::cerr
                          : std::cout;
  out << (request.json ? report.json.dump() + "\n" : report.text) << std::flush;
  if (!out) throw Error("cannot write to standard output");
}

int run_program(int count, char** arguments) {
  CLI::App app("Rill: stream kernels on CUDA and the CPU", "rill");
  app.set_version_flag("--version", "rill " RILL_VERSION);
  app.footer("Example:\n  rill subdivide creature.ply -o smooth.ply");
  app.require_subcommand(0, 1);
  Request request;
  add_commands(app, request);
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    say(fmt::format("{} (see --help)", error.what()));
    return wrong_usage;
  }
  if (!request.command) {
    std::cerr << app.help();
    return wrong_usage;
  }
  carry_out(request);
  return 0;
}

}  // namespace
}  // namespace rill::app

int main(int count, char** arguments) {
  // Past a limit on file size, a write then fails with a message instead of killing the program.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    return rill::app::run_program(count, arguments);
  } catch (const std::bad_alloc&) {
    rill::app::say("not enough memory");
  } catch (const std::exception& error) {
    rill::app::say(error.what());
  }
  return rill::app::failure;
}
