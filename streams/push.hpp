#pragma once

#include <rill/streams/stream.hpp>

#include <array>
#include <optional>
#include <tuple>

namespace rill {

namespace detail {

/// Where an invocation's next value goes.
struct Cursor {
  void* data;
  std::int64_t position;
};

}  // namespace detail

/// A kernel parameter that takes any number of values. They replace the stream's own, in the order
/// of the invocations and then of the pushes. The kernel runs twice, first only to count, and must
/// push as many values both times; its other outputs are written once.
template <class T>
class Push {
 public:
  RILL_KERNEL Push(detail::Cursor& cursor, bool writes) : cursor_(&cursor), writes_(writes) {}

  /// Returns the value's place in the stream, which may be stored but must not steer the kernel.
  RILL_KERNEL std::int64_t push(const T& value) const {
    if (writes_) static_cast<T*>(cursor_->data)[cursor_->position] = value;
    return cursor_->position++;
  }

 private:
  detail::Cursor* cursor_;
  bool writes_;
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
template <class T>
class PushTarget {
 public:
  explicit PushTarget(Stream<T>& stream) : stream_(&stream) {}
  explicit PushTarget(Append<T> to) : stream_(to.stream), size_(stream_->size()) {}

  const Stream<T>& stream() const { return *stream_; }

  Cursor reserve(std::int64_t count) {
    const std::int64_t kept = std::exchange(size_, size_ + count);
    if (kept == 0) {
      replacement_.emplace(size_, stream_->context());
    } else if (size_ > stream_->capacity()) {
      replacement_.emplace(stream_->grown(size_));
    }
    return {replacement_ ? replacement_->data() : stream_->data(), kept};
  }

  void commit() {
    if (replacement_) *stream_ = std::move(*replacement_);
    stream_->resize(size_);
  }

 private:
  Stream<T>* stream_;
  std::int64_t size_ = 0;
  std::optional<Stream<T>> replacement_;
};

template <class... Ts>
using PushTargets = std::tuple<PushTarget<Ts>...>;

template <class... Ts>
std::array<Cursor, sizeof...(Ts)> reserve_all(
    PushTargets<Ts...>& targets, const std::array<std::int64_t, sizeof...(Ts)>& counts) {
  const std::int64_t* count = counts.data();
  return std::apply([&](auto&... target) { return std::array{target.reserve(*count++)...}; },
                    targets);
}

}  // namespace detail
}  // namespace rill
