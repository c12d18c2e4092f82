#include "command.hpp"

#include <fmt/format.h>

namespace rill::app {

Report devices() {
  Report report;
  for (const Backend backend : {Backend::cpu, Backend::cuda}) {
    const std::string name(backend_name(backend));
    std::string description;
    try {
      description = Context(backend).device_name();
      report.json[name] = {{"available", true}, {"device", description}};
    } catch (const BackendError& error) {
      description = error.what();
      report.json[name] = {{"available", false}, {"reason", description}};
    }
    report.text += fmt::format("{:6}{}\n", name, description);
  }
  return report;
}

}  // namespace rill::app
