#include <rill/streams/region.hpp>
#include <rill/streams/run.hpp>

namespace rill::detail {
namespace {

std::int64_t span_bytes(const Region& region) {
  const Shape& shape = region.shape;
  return region.element_bytes *
         (region.strides.offset({shape.w - 1, shape.z - 1, shape.y - 1, shape.x - 1, 0}) + 1);
}

/// `distance` is from the first element of `a` to that of `b`. On each axis it is one of two whole
/// numbers of steps, and what remains is for the faster axes.
template <int Axis>
bool boxes_meet(const Region& a, const Region& b, std::int64_t distance) {
  const auto meet = [&](std::int64_t steps) {
    return -extents(b.shape)[Axis] < steps && steps < extents(a.shape)[Axis];
  };
  if constexpr (Axis == 3) {
    return meet(distance);
  } else {
    const std::int64_t stride = std::array{a.strides.w, a.strides.z, a.strides.y}[Axis];
    const auto meets_at = [&](std::int64_t steps) {
      return meet(steps) && boxes_meet<Axis + 1>(a, b, distance - steps * stride);
    };
    return meets_at(distance / stride) || meets_at(distance / stride + (distance < 0 ? -1 : 1));
  }
}

template <class Word>
void copy_words(const Region& from, const Region& to) {
  const std::int64_t words = from.element_bytes / std::int64_t{sizeof(Word)};
  const auto view = [&](const Region& region) {
    const auto [shape, strides] = std::pair(region.shape, region.strides);
    return View(*region.context, reinterpret_cast<Word*>(region.data),
                {shape.w, shape.z, shape.y, shape.x * words},
                {strides.w * words, strides.z * words, strides.y * words});
  };
  run<assign<Word>>(view(from), view(to));
}

void copy_within(const Region& from, const Region& to) {
  const auto odd_bits = reinterpret_cast<std::uintptr_t>(from.data) |
                        reinterpret_cast<std::uintptr_t>(to.data) | from.element_bytes;
  if (from.is_dense() && to.is_dense()) {
    to.context->device().copy(to.data, from.data, from.bytes());
  } else if (odd_bits % sizeof(std::uint32_t) == 0) {
    copy_words<std::uint32_t>(from, to);
  } else {
    copy_words<std::uint8_t>(from, to);
  }
}

void copy_across(std::string_view operation, const Region& from, const Region& to) {
  const Buffer packed_from(*from.context, from.is_dense() ? 0 : from.bytes());
  const Buffer packed_to(*to.context, to.is_dense() ? 0 : to.bytes());
  const Region source =
      from.is_dense() ? from : from.packed_at(*from.context, packed_from.as<void>());
  const Region target = to.is_dense() ? to : to.packed_at(*to.context, packed_to.as<void>());

  if (!from.is_dense()) copy_within(from, source);
  if (from.context->backend() == Backend::cpu) {
    to.context->device().upload(target.data, source.data, from.bytes());
  } else if (to.context->backend() == Backend::cpu) {
    from.context->device().download(target.data, source.data, from.bytes(), operation);
  } else {
    from.context->wait();
    to.context->device().copy(target.data, source.data, from.bytes());
    to.context->wait();
  }
  if (!to.is_dense()) copy_within(target, to);
}

}  // namespace

bool overlap(const Region& a, const Region& b) {
  if (a.data == nullptr || b.data == nullptr || a.bytes() == 0 || b.bytes() == 0) return false;
  const auto distance = static_cast<std::int64_t>(reinterpret_cast<std::uintptr_t>(b.data) -
                                                  reinterpret_cast<std::uintptr_t>(a.data));
  if (distance >= span_bytes(a) || -distance >= span_bytes(b)) return false;
  const bool are_alike = a.strides == b.strides && a.element_bytes == b.element_bytes &&
                         distance % a.element_bytes == 0;
  return !are_alike || boxes_meet<0>(a, b, distance / a.element_bytes);
}

void copy_region(std::string_view operation, const Region& from, const Region& to) {
  if (from.bytes() == 0) return;
  const Context& busy = from.context->backend() == Backend::cpu ? *to.context : *from.context;
  const auto work = [&] {
    if (*from.context == *to.context) {
      copy_within(from, to);
    } else {
      copy_across(operation, from, to);
    }
  };
  tallied(busy, operation, from.shape.size(), work, from.bytes());
}

}  // namespace rill::detail
