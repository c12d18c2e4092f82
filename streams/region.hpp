#pragma once

#include <rill/streams/view.hpp>

namespace rill::detail {

/// A view without its type, for the code that need not be compiled for each one. It borrows its
/// context and its memory.
struct Region {
  const Context* context = nullptr;
  std::byte* data = nullptr;
  Shape shape;
  Strides strides{};
  std::int64_t element_bytes = 0;

  bool is_dense() const { return strides.are_dense(shape); }
  std::int64_t bytes() const { return shape.size() * element_bytes; }

  /// The same elements without gaps, in other memory.
  Region packed_at(const Context& other, const void* memory) const {
    return {&other, static_cast<std::byte*>(const_cast<void*>(memory)), shape,
            Strides::dense(shape), element_bytes};
  }
};

Region region_of(const StreamLike auto& stream) {
  return {&stream.context(),
          static_cast<std::byte*>(const_cast<void*>(static_cast<const void*>(stream.data()))),
          stream.shape(), stream.strides(), sizeof(*stream.data())};
}

/// Exact for domains of one stream. Otherwise it goes by their first and last bytes.
bool overlap(const Region& a, const Region& b);

/// Between regions of one shape, in any contexts. Only a copy to another context waits.
void copy_region(std::string_view operation, const Region& from, const Region& to);

}  // namespace rill::detail
