#pragma once

#include <rill/streams/plan.hpp>
#include <rill/streams/stream.hpp>

#include <array>
#include <optional>
#include <tuple>

namespace rill {

namespace detail {

constexpr int unbounded = 0;

/// Where the next value goes.
struct Cursor {
  void* data;
  std::int64_t position;
  bool has_overflowed;
  std::int64_t end = 0;  ///< of the room that was counted for it
};

enum class Pass : std::uint8_t {
  counting,  ///< nothing is written
  writing,
  checking,  ///< writing, but only within the room that was counted
  holding,   ///< pushed values go to the invocation's own registers
};

RILL_KERNEL bool stores(Pass pass, const Cursor& cursor) {
  return pass == Pass::writing || (pass == Pass::checking && cursor.position < cursor.end);
}

}  // namespace detail

/// A kernel parameter that takes up to `Max` values, and makes `run` throw SizeError past that.
/// They replace the stream's own, in the order of the invocations and then of the pushes. If all
/// of its Push parameters have a bound, the kernel runs once, with room for the most it could push.
template <class T, int Max = detail::unbounded>
class Push {
  static_assert(Max > 0, "a Push's bound must be above zero");

 public:
  RILL_KERNEL Push(detail::Cursor& cursor, detail::Pass pass)
      : cursor_(&cursor), end_(cursor.position + Max), pass_(pass) {}

  RILL_KERNEL void push(const T& value) const {
    if (cursor_->position == end_) {
      cursor_->has_overflowed = true;
      return;
    }
    T* values = static_cast<T*>(cursor_->data);
    if (detail::stores(pass_, *cursor_)) values[cursor_->position] = value;
    if (pass_ == detail::Pass::holding) {
      // Registers cannot be indexed, and a test for equality would be turned back into an index.
      RILL_UNROLL
      for (int place = 0; place < Max; ++place) {
        if (place >= static_cast<int>(cursor_->position)) values[place] = value;
      }
    }
    ++cursor_->position;
  }

 private:
  detail::Cursor* cursor_;
  std::int64_t end_;
  detail::Pass pass_;
};

/// Without a bound it takes any number. The kernel then runs twice, first only to count, and must
/// push as many values both times; its other outputs are written once. A Scatter does not change
/// while it counts, so pushes that depend on what others write there need a bound.
template <class T>
class Push<T, detail::unbounded> {
 public:
  RILL_KERNEL Push(detail::Cursor& cursor, detail::Pass pass) : cursor_(&cursor), pass_(pass) {}

  /// Returns the value's place in the stream, which may be stored but must not steer the kernel.
  RILL_KERNEL std::int64_t push(const T& value) const {
    if (detail::stores(pass_, *cursor_)) static_cast<T*>(cursor_->data)[cursor_->position] = value;
    return cursor_->position++;
  }

 private:
  detail::Cursor* cursor_;
  detail::Pass pass_;
};

template <class T>
struct Append {
  Stream<T>* stream;
};

/// As the argument of a Push, keeps the stream's values and adds the new ones after them.
template <class T>
Append<T> append(Stream<T>& stream) {
  return {&stream};
}

namespace detail {

/// The stream behind a Push. It changes only at `commit`, so a failure leaves it as it was, and
/// the kernel may read it meanwhile.
template <class T, int Max>
class PushTarget {
 public:
  using Value = T;
  static constexpr int bound = Max;

  explicit PushTarget(Stream<T>& stream) : stream_(&stream) {}
  explicit PushTarget(Append<T> to) : stream_(to.stream), kept_(stream_->size()) {}

  const Stream<T>& stream() const { return *stream_; }

  /// Makes room for this many values after those that are kept.
  Cursor reserve(const Plan& plan, std::int64_t count) {
    size_ = kept_ + count;
    if (kept_ == 0 || plan.context != stream_->context()) {
      replacement_.emplace(size_, plan.context);
    } else if (size_ > stream_->capacity()) {
      replacement_.emplace(stream_->grown(size_));
    }
    return {replacement_ ? replacement_->data() : stream_->data(), kept_, false};
  }

  Cursor reserve_most(const Plan& plan) {
    return reserve(plan, Shape(plan.shape.size(), Max).size());
  }

  /// Fewer values were pushed than there was room for.
  void end_at(std::int64_t position) { size_ = position; }

  [[noreturn]] static void refuse(const Plan& plan) {
    throw SizeError(
        std::string(plan.name) +
        (Max == unbounded
             ? ": on the GPU, 2,048 invocations in a row may push at most 2^32 - 1 values"
             : ": an invocation pushed more than its bound of " + std::to_string(Max)));
  }

  void commit() {
    if (replacement_ && replacement_->context() != stream_->context()) {
      stream_->resize(kept_);
      stream_->resize(size_);
      return copy_region("stage out", region_of(slice(*replacement_, kept_, size_)),
                         region_of(slice(*stream_, kept_, size_)));
    }
    Stream<T>& result = replacement_ ? *replacement_ : *stream_;
    result.resize(size_);
    const bool is_mostly_empty = kept_ == 0 && size_ < result.capacity() / 8;
    if (replacement_) *stream_ = is_mostly_empty ? result.clone() : std::move(result);
  }

 private:
  Stream<T>* stream_;
  std::int64_t kept_ = 0;
  std::int64_t size_ = 0;
  std::optional<Stream<T>> replacement_;
};

[[noreturn]] inline void refuse_recount(const Plan& plan) {
  throw ArgumentError(std::string(plan.name) +
                      ": it pushed another number of values than when it was counted; give its "
                      "Push a bound, so that it runs once");
}

/// Calls `body(target, number)` for each.
template <class... Targets, class Body>
void for_each_target(std::tuple<Targets...>& targets, const Body& body) {
  std::size_t number = 0;
  std::apply([&](auto&... target) { (body(target, number++), ...); }, targets);
}

}  // namespace detail
}  // namespace rill
