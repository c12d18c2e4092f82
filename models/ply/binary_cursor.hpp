#pragma once

#include <rill/models/ply/records.hpp>

namespace rill::formats::ply {

/// Takes values from the data of a binary file. Throws BadRecord and EndOfData.
template <std::endian Order>
class BinaryCursor {
 public:
  BinaryCursor(std::string_view file, std::size_t offset) : file_(file), offset_(offset) {}

  static std::size_t least_size(Scalar type) { return size_of(type); }

  std::size_t offset() const { return offset_; }
  std::size_t remaining() const { return file_.size() - offset_; }

  template <class Real>
  Real real(Scalar type) {
    return visit_scalar(type, [&](auto zero) { return static_cast<Real>(take<decltype(zero)>()); });
  }

  [[gnu::always_inline]] std::int64_t integer(Scalar type) {
    return visit_scalar(type, [&]<class T>(T) {
      if constexpr (std::is_integral_v<T>) {
        return static_cast<std::int64_t>(take<T>());
      } else {
        return whole_number(take<T>());
      }
    });
  }

  /// These two say whether the value is one of its type, as all are here.
  bool copy(Scalar type, char* to) {
    visit_scalar(type, [&]<class T>(T) {
      const T value = take<T>();
      std::memcpy(to, &value, sizeof(T));
    });
    return true;
  }

  bool single(Scalar type, float& value) {
    value = real<float>(type);
    return true;
  }

  void skip(Scalar type, std::size_t count) {
    // The first test keeps the product from overflowing.
    if (count > remaining() || count * size_of(type) > remaining()) throw EndOfData{};
    offset_ += count * size_of(type);
  }

  /// Takes records for as long as they are plain triangles, laid out as nearly all files have them,
  /// and returns the first face that is left.
  std::int64_t take_triangles(const Element& element, std::int64_t face, std::int64_t last,
                              std::int64_t vertex_count, Triangle* triangles) {
    if (element.properties.size() != 1) return face;
    const Property& list = element.properties.front();
    const bool is_signed = list.type == Scalar::int32;
    if (list.length_type != Scalar::uint8 || (!is_signed && list.type != Scalar::uint32))
      return face;
    const std::int64_t bound =
        is_signed ? std::min(vertex_count, std::int64_t{1} << 31) : vertex_count;

    constexpr std::size_t record_bytes = 13;
    const char* record = file_.data() + offset_;
    last = std::min(last, face + static_cast<std::int64_t>(remaining() / record_bytes));
    for (; face < last && *record == 3; ++face, record += record_bytes) {
      Triangle triangle;
      copy_in_order<Order, 4>(&triangle.x, record + 1);
      copy_in_order<Order, 4>(&triangle.y, record + 5);
      copy_in_order<Order, 4>(&triangle.z, record + 9);
      if (std::max({triangle.x, triangle.y, triangle.z}) >= bound) break;
      triangles[face] = triangle;
    }
    offset_ = record - file_.data();
    return face;
  }

  void end_record() {}
  static std::int64_t long_records() { return 0; }

  /// Supposes that all records are as long as the first.
  std::vector<Mark> guess_marks(const Element& element) const {
    if (element.count == 0) return {};
    BinaryCursor probe = *this;
    skip_records(probe, element, 0, 1);
    const std::size_t record_size = probe.offset_ - offset_;
    if (record_size == 0) return {};
    const auto count = std::min<std::size_t>(element.count, remaining() / record_size);
    const std::size_t step = block_size / record_size + 1;

    std::vector<Mark> marks;
    for (std::size_t record = step; record < count; record += step)
      marks.push_back({static_cast<std::int64_t>(record), offset_ + record * record_size});
    return marks;
  }

  BinaryCursor part(std::size_t begin, std::size_t end) const {
    return {file_.substr(0, end), begin};
  }

  void continue_after(const BinaryCursor& part) { offset_ = part.offset_; }

  /// What was odd, once all elements are read.
  std::vector<Problem> notes() const {
    // Some writers end even a binary file with a line end.
    if (file_.find_first_not_of("\r\n", offset_) == std::string_view::npos) return {};
    return {{offset_, fmt::format("ignored {} bytes after the last element", remaining())}};
  }

 private:
  template <class T>
  [[gnu::always_inline]] T take() {
    if (sizeof(T) > remaining()) throw EndOfData{};
    T value;
    copy_in_order<Order, sizeof(T)>(&value, file_.data() + offset_);
    offset_ += sizeof(T);
    return value;
  }

  std::string_view file_;
  std::size_t offset_;
};

}  // namespace rill::formats::ply
