#include "command.hpp"

#include <rill/models/printable.hpp>

#include <fmt/format.h>

namespace rill::app {

Report no_graphics(const Error& cause) {
  const std::string reason = printable(cause.what());
  return {reason, {{"available", false}, {"reason", reason}}};
}

Report devices(BackendChoice backend) {
  const Report drawing = graphics(backend);
  Report report;
  for (const Backend each : {Backend::cpu, Backend::cuda}) {
    const std::string name(backend_name(each));
    std::string description;
    try {
      description = Context(each).device_name();
      report.json[name] = {{"available", true}, {"device", description}};
    } catch (const BackendError& error) {
      description = error.what();
      report.json[name] = {{"available", false}, {"reason", description}};
    }
    report.text += fmt::format("{:6}{}\n", name, description);
  }
  report.text += fmt::format("{:6}{}\n", "gl", drawing.text);
  report.json["gl"] = drawing.json;
  return report;
}

}  // namespace rill::app
