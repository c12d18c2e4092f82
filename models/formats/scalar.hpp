#pragma once

#include <rill/models/attribute.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>

namespace rill::formats {

/// In the order of Attribute::Values.
enum class Scalar : std::uint8_t {
  int8,
  uint8,
  int16,
  uint16,
  int32,
  uint32,
  int64,
  uint64,
  float32,
  float64
};

/// Calls `visitor` with a zero of the C++ type for `type`.
template <class Visitor>
[[gnu::always_inline]] inline auto visit_scalar(Scalar type, const Visitor& visitor) {
  switch (type) {
    case Scalar::int8: return visitor(std::int8_t{});
    case Scalar::uint8: return visitor(std::uint8_t{});
    case Scalar::int16: return visitor(std::int16_t{});
    case Scalar::uint16: return visitor(std::uint16_t{});
    case Scalar::int32: return visitor(std::int32_t{});
    case Scalar::uint32: return visitor(std::uint32_t{});
    case Scalar::int64: return visitor(std::int64_t{});
    case Scalar::uint64: return visitor(std::uint64_t{});
    case Scalar::float32: return visitor(float{});
    case Scalar::float64: break;
  }
  return visitor(double{});
}

inline std::size_t size_of(Scalar type) {
  return visit_scalar(type, [](auto zero) { return sizeof zero; });
}

inline Scalar scalar_of(const Attribute& attribute) {
  return static_cast<Scalar>(attribute.values.index());
}

/// With its values unset.
Attribute make_attribute(std::string_view name, Scalar type, std::size_t size);

const char* bytes_of(const Attribute& attribute);
inline char* bytes_of(Attribute& attribute) {
  return const_cast<char*>(bytes_of(std::as_const(attribute)));
}

/// Whether a float holds every value of the type exactly.
inline bool fits_float(Scalar type) { return type == Scalar::float32 || size_of(type) <= 2; }

/// Copies the bytes of one value between the machine's order and `Order`, either way.
template <std::endian Order, std::size_t Size>
void copy_in_order(void* to, const void* from) {
  std::array<char, Size> bytes;
  std::memcpy(bytes.data(), from, Size);
  if constexpr (Order != std::endian::native) std::ranges::reverse(bytes);
  std::memcpy(to, bytes.data(), Size);
}

}  // namespace rill::formats
