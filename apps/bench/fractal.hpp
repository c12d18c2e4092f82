#pragma once

#include <rill/runtime/context.hpp>

#include <string>

namespace rill::bench {

/// Times the views whose title has that text, beside a loop that tests every step.
void time_fractals(const Context& context, const std::string& filter);

}  // namespace rill::bench
