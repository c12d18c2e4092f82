#include "options.hpp"

#include <fmt/format.h>

#include <iostream>

namespace rill::app {

std::variant<Request, int> parse_command_line(int count, char** arguments) {
  constexpr int wrong_usage = 2;
  CLI::App app("Rill: stream kernels on CUDA and the CPU", "rill");
  app.set_version_flag("--version", "rill " RILL_VERSION);
  app.footer("Example:\n  rill subdivide creature.ply -o smooth.ply");
  app.require_subcommand(0, 1);
  Request request;
  add_subdivide(app, request);
  add_view(app, request);
  add_ifs(app, request);
  add_heightfield(app, request);
  add_fractal(app, request);
  add_plot(app, request);
  add_info(app, request);
  add_command(app, request, "devices", "List the back ends and OpenGL, and why one is missing",
              "Example:\n  rill devices");
  try {
    app.parse(count, arguments);
  } catch (const CLI::Success& done) {
    return app.exit(done);
  } catch (const CLI::ParseError& error) {
    say(fmt::format("{} (see --help)", error.what()));
    return wrong_usage;
  }
  if (!app.get_subcommands().empty()) return request;
  std::cerr << app.help();
  return wrong_usage;
}

}  // namespace rill::app
