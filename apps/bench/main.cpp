#include "models.hpp"
#include "suites.hpp"

#include <fmt/format.h>
#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

namespace rill::bench {
namespace {

namespace fs = std::filesystem;

void time_everything(Results& results, const fs::path& data) {
  Models models(data.empty() ? data : data / "models");
  time_subdivision(results, models);
  time_files(results, models);
  time_commands(results, models, data);
  time_streams(results);
  time_layouts(results);
  time_fractals(results);
  time_ifs(results);
  time_heightfield(results);
#ifdef RILL_HAS_VIEWER
  time_plot(results);
  time_viewer(results, models);
#endif
}

int run_program(int count, char** arguments) {
  CLI::App app("Times Rill beside its peers and the hardware's floor", "rill-bench");
  app.footer(
      "Examples:\n  rill-bench\n  rill-bench fractal --backend cpu\n  rill-bench --model my.ply");
  std::string filter;
  app.add_option("filter", filter, "Time only the cases whose title has this text");
  std::vector<fs::path> own;
  app.add_option("--model", own, "Time the subdivision of your own models instead");
  fs::path data;
  app.add_option("--data", data, "The folder with the published models and locations")
      ->envname("RILL_TEST_DATA")
      ->check(CLI::ExistingDirectory);
  std::string backend = "auto";
  app.add_option("--backend", backend, "Where to compute; auto also heeds RILL_BACKEND")
      ->check(CLI::IsMember({"auto", "cpu", "cuda"}));
  bool json = false;
  app.add_flag("--json", json, "Print the table as one JSON object");
  CLI11_PARSE(app, count, arguments);

  const Backend named = backend == "cpu" ? Backend::cpu : Backend::cuda;
  const Context context = backend == "auto" ? Context::current() : Context(named);
  const ScopedContext scope(context);
  if (!json) fmt::print("{}: {}\n", backend_name(context.backend()), context.device_name());
  Results results(filter, json);
  for (const fs::path& file : own) time_model(results, file);
  if (own.empty()) time_everything(results, data);
  if (results.empty()) throw ArgumentError("no case has \"" + filter + "\" in its title");
  if (json) {
    const nlohmann::ordered_json all{{"backend", backend_name(context.backend())},
                                     {"device", context.device_name()},
                                     {"rows", results.json()}};
    fmt::print("{}\n", all.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  }
  return 0;
}

}  // namespace
}  // namespace rill::bench

int main(int count, char** arguments) {
  try {
    return rill::bench::run_program(count, arguments);
  } catch (const std::exception& error) {
    std::cerr << "rill-bench: " << error.what() << '\n';
    return 1;
  }
}
