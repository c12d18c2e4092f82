#include "command.hpp"

#include <rill/models/output_file.hpp>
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
  bool ascii = false;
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

void add_sharp_features(CLI::App& command, Creases& creases) {
  const std::string name = "--crease-angle";
  const auto parse = [=, &creases](const std::string& text) {
    double degrees = 0;
    if (!parse_number(text, degrees) || !(degrees >= 0) || degrees > 180) {
      throw CLI::ValidationError(name, fmt::format("'{}' is not an angle from 0 to 180", text));
    }
    creases.angle = degrees;
  };
  command
      .add_option_function<std::string>(name, parse,
                                        "Keep an edge sharp if its faces' normals differ by more")
      ->type_name("DEGREES");
  command.add_flag("--keep-boundary", creases.keep_boundary, "Hold open borders in place");
}

void choose_format(SubdivideJob& job, bool prefers_ascii) {
  if (job.output == "-") {
    job.output = "/dev/stdout";
    job.format = MeshFormat::brook_text;
    return;
  }
  try {
    job.format = output_format(job.output, prefers_ascii);
  } catch (const ArgumentError& error) {
    throw CLI::ValidationError("--output", error.what());
  }
}

void add_subdivide(CLI::App& app, Request& request) {
  CLI::App& command = add_command(
      app, request, "subdivide", "Smooth a mesh by Loop subdivision",
      "A LENGTH is in the model's units, or a share of its diagonal if it ends in %.\n\n"
      "Examples:\n"
      "  rill subdivide creature.ply -o smooth.ply\n"
      "  rill subdivide creature.ply -o smooth.ply --edge-length 0.5%\n"
      "  rill subdivide creature.ply -o smooth.ply --levels 3 --limit\n"
      "  rill subdivide part.stl -o smooth.obj --crease-angle 30 --normals");
  SubdivideJob& job = request.job;
  Adaptive& adaptive = request.adaptive;
  command.add_option("input", job.input, "The PLY, OBJ, STL or OFF file to read")
      ->required()
      ->type_name("FILE");
  command
      .add_option("-o,--output", job.output,
                  "The PLY, OBJ, STL or OFF file to write, or - to print BrookGPU's text")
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
  add_sharp_features(command, job.options.creases);
  command.add_flag("--normals", job.options.normals, "Write normals although the input has none");
  command.add_flag_callback(
      "--no-stitch", [&] { job.options.stitch = false; }, "Leave seams and soups unjoined");
  command.add_flag("--ascii", request.ascii, "Write PLY or STL as text");

  levels->excludes(tolerance, edge_length, max_level, cracks, only_cracks);
  tolerance->excludes(edge_length);
  only_cracks->excludes(cracks, check);

  command.callback([&, levels] {
    choose_format(job, request.ascii);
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
      ->add_option("file", request.file, "The PLY, OBJ, STL or OFF file to read")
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

  // A mesh that is written to stdout must not have the report after it.
  const bool report_goes_aside = is_stdout(request.job.output);
  Report report = request.command(backend);
  if (tally) show_profile(*tally, report.json["profile"]);

  std::ostream& out = report_goes_aside ? std::cerr : std::cout;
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
