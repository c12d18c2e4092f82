#include <rill/runtime/error.hpp>
#include <rill/runtime/instruction_set.hpp>

#include <algorithm>
#include <array>
#include <cstdlib>

namespace rill::detail {
namespace {

constexpr std::array<std::string_view, 3> names{"baseline", "avx2", "avx512"};

InstructionSet widest() {
#ifdef RILL_HAS_AVX
  if (__builtin_cpu_supports("x86-64-v4")) return InstructionSet::avx512;
  if (__builtin_cpu_supports("x86-64-v3")) return InstructionSet::avx2;
#endif
  return InstructionSet::baseline;
}

InstructionSet chosen() {
  const char* setting = std::getenv("RILL_CPU");
  if (setting == nullptr || *setting == '\0') return widest();
  const auto* name = std::ranges::find(names, setting);
  if (name == names.end()) {
    throw ArgumentError("RILL_CPU is '" + std::string(setting) +
                        "'; it must be baseline, avx2 or avx512");
  }
  return std::min(widest(), static_cast<InstructionSet>(name - names.begin()));
}

}  // namespace

InstructionSet instruction_set() {
  static const InstructionSet set = chosen();
  return set;
}

std::string_view instruction_set_name(InstructionSet set) {
  return names.at(static_cast<std::size_t>(set));
}

}  // namespace rill::detail
