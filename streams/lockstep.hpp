#pragma once

#include <rill/streams/tile.hpp>

#include <cstring>

namespace rill {

namespace detail {

template <class T>
using WordOf = std::conditional_t<alignof(T) == 8, std::uint64_t, std::uint32_t>;

template <class T>
constexpr int count_words() {
  constexpr int word_bytes = alignof(T) == 8 ? 8 : 4;
  static_assert(sizeof(T) % word_bytes == 0, "rill: a lane's values must be whole 32-bit words");
  return sizeof(T) / word_bytes;
}

template <class T>
constexpr int words_in = count_words<T>();

// A word at a time, or the compiler would leave the value in memory and the loop scalar.

template <class T>
RILL_KERNEL WordOf<T> word_of(const T& value, int place) {
  WordOf<T> word = 0;
  std::memcpy(&word, reinterpret_cast<const char*>(&value) + place * sizeof word, sizeof word);
  return word;
}

template <class T, class WordAt>
RILL_KERNEL T from_words(const WordAt& word_at) {
  T value;
  RILL_UNROLL
  for (int place = 0; place < words_in<T>; ++place) {
    const WordOf<T> word = word_at(place);
    std::memcpy(reinterpret_cast<char*>(&value) + place * sizeof word, &word, sizeof word);
  }
  return value;
}

}  // namespace detail

/// `a && b` with no branch, which could keep the CPU's lanes apart.
RILL_KERNEL bool both(bool a, bool b) { return (static_cast<int>(a) & static_cast<int>(b)) != 0; }

/// `first ? a : b` likewise, for a number of 32 or 64 bits or a struct like a Lockstep's State.
template <class T>
RILL_KERNEL T choose(bool first, const T& a, const T& b) {
#ifdef __CUDA_ARCH__
  return first ? T(a) : T(b);
#else
  const auto mask = -static_cast<detail::WordOf<T> >(first);
  return detail::from_words<T>([&](int place) {
    return (detail::word_of(a, place) & mask) | (detail::word_of(b, place) & ~mask);
  });
#endif
}

/// A `State` for each lane of a tile, for loops whose length depends on the data. On the GPU a
/// lane keeps its own in registers. On the CPU they advance together in SIMD registers, provided
/// that the functions have no branch or call left in them once they are inlined and unrolled.
///
/// The members of a State must all have 32 bits, or all 64.
template <class State, int Lanes>
class Lockstep {
 public:
  /// Each lane starts with `start(lane)`.
  template <class Scratch, class Start>
  RILL_KERNEL Lockstep(const Tile<Lanes, Scratch>& tile, const Start& start) {
    for (const int lane : tile.each(Lanes)) set(lane, start(lane));
  }

#ifdef __CUDA_ARCH__
  RILL_KERNEL State operator[](int /*lane*/) const { return state_; }

  template <class Condition>
  RILL_KERNEL bool any(const Condition& condition) const {
    return condition(state_);
  }

  template <class Condition, class Step>
  RILL_KERNEL void repeat_while(const Condition& condition, const Step& step) {
    while (condition(state_)) step(state_);
  }

 private:
  RILL_KERNEL void set(int /*lane*/, const State& state) { state_ = state; }

  State state_;
#else
  /// `lane` must be the caller's own.
  RILL_KERNEL State operator[](int lane) const {
    return detail::from_words<State>([&](int place) { return rows_[place][lane]; });
  }

  /// Whether it holds in a lane of the caller's, which may otherwise skip some work.
  template <class Condition>
  RILL_KERNEL bool any(const Condition& condition) const {
    Word holds = 0;
    for (int lane = 0; lane < Lanes; ++lane) holds |= Word{condition((*this)[lane])};
    return holds != 0;
  }

  /// Does `while (condition(state)) step(state)` in each lane. Lanes that have finished may take
  /// further steps that are thrown away, so a step must change nothing but its state.
  template <class Condition, class Step>
  RILL_KERNEL void repeat_while(const Condition& condition, const Step& step) {
    for (Word goes_on{any(condition)}; goes_on != 0;) {
      goes_on = 0;
      for (int lane = 0; lane < Lanes; ++lane) {
        const State before = (*this)[lane];
        State after = before;
        step(after);
        goes_on |= Word{both(condition(before), condition(after))};
        set(lane, choose(condition(before), after, before));
      }
    }
  }

 private:
  using Word = detail::WordOf<State>;

  RILL_KERNEL void set(int lane, const State& state) {
    RILL_UNROLL
    for (int place = 0; place < detail::words_in<State>; ++place) {
      rows_[place][lane] = detail::word_of(state, place);
    }
  }

  alignas(64) std::array<std::array<Word, Lanes>, detail::words_in<State> > rows_;
#endif
};

template <int Lanes, class Scratch, class Start>
Lockstep(Tile<Lanes, Scratch>, Start) -> Lockstep<std::invoke_result_t<Start, int>, Lanes>;

}  // namespace rill
