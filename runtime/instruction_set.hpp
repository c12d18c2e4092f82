#pragma once

#include <cstdint>
#include <string_view>

// Each loop is compiled once for each instruction set. RILL_BASELINE_ONLY saves that time.
#if defined(__x86_64__) && !defined(RILL_BASELINE_ONLY)
#define RILL_HAS_AVX
#endif

namespace rill::detail {

enum class InstructionSet : std::uint8_t { baseline, avx2, avx512 };

/// The widest that this processor has, or a narrower one if RILL_CPU names it.
InstructionSet instruction_set();
std::string_view instruction_set_name(InstructionSet set);

// `flatten` inlines the body and all that it calls, which compiles them for the wrapper's target.
template <class Body>
[[gnu::flatten]] void run_baseline(const Body& body) {
  body();
}

#ifdef RILL_HAS_AVX
template <class Body>
[[gnu::flatten, gnu::target("avx2,fma,bmi,bmi2,popcnt")]] void run_avx2(const Body& body) {
  body();
}

template <class Body>
[[gnu::flatten, gnu::target("avx512f,avx512vl,avx512bw,avx512dq,fma,bmi,bmi2,popcnt")]] void
run_avx512(const Body& body) {
  body();
}
#endif

/// Calls `body()`, compiled for the instruction set in use.
template <class Body>
void run_vectorised(const Body& body) {
#ifdef RILL_HAS_AVX
  switch (instruction_set()) {
    case InstructionSet::avx512: return run_avx512(body);
    case InstructionSet::avx2: return run_avx2(body);
    case InstructionSet::baseline: break;
  }
#endif
  run_baseline(body);
}

}  // namespace rill::detail
