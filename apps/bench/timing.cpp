#include "timing.hpp"

#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

namespace rill::bench {

double median_ms(const Work& work, Pages pages) {
  const Context context = Context::current();
  std::vector<double> times;
  for (double total = 0; times.size() < 3 || (total < 1000 && times.size() < 101);) {
    if (pages == Pages::fresh) Context(Backend::cpu).trim();
    const auto start = std::chrono::steady_clock::now();
    work();
    context.wait();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    total += times.emplace_back(time.count());
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

void race(const std::string& title, const std::vector<Contender>& contenders, int calls) {
  fmt::print("\n{}\n", title);
  double first_ms = 0;
  double first_result = 0;
  for (const Contender& each : contenders) {
    const Work all_calls = [&] {
      for (int call = 0; call < calls; ++call) each.work();
    };
    const double ms = median_ms(all_calls, Pages::warm) / calls;
    const double result = each.result();
    if (first_ms == 0) std::tie(first_ms, first_result) = std::pair(ms, result);
    fmt::print("  {:5}{:24}{:10.4f} ms{:8.2f} x\n", backend_name(Context::current().backend()),
               each.name, ms, ms / first_ms);
    if (!(std::abs(result - first_result) <= 1e-3 * std::abs(first_result))) {
      throw Error(fmt::format("{} gives {}, not {}", each.name, result, first_result));
    }
  }
}

}  // namespace rill::bench
