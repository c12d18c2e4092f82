#include <rill/models/formats/columns.hpp>

namespace rill::formats {
namespace {

// A copy of a size known to the compiler is a move or two; any other is a call.
template <std::size_t... Sizes>
void copy_column(const Column& column, std::int64_t begin, std::int64_t end, char* out,
                 std::size_t record_bytes) {
  const std::size_t stride = column.stride;
  const char* from = static_cast<const char*>(column.start) + begin * stride;
  const auto copy = [&](auto size) {
    for (std::int64_t at = begin; at < end; ++at, out += record_bytes, from += stride)
      std::memcpy(out, from, size);
    return true;
  };
  const std::size_t bytes = column.bytes();
  if (!((bytes == Sizes && copy(std::integral_constant<std::size_t, Sizes>())) || ...)) copy(bytes);
}

void reverse_column(const Column& column, std::int64_t count, char* out, std::size_t record_bytes) {
  const std::size_t size = size_of(column.type);
  for (; count > 0; --count, out += record_bytes) {
    for (std::size_t at = 0; at < column.width; ++at)
      std::reverse(out + at * size, out + (at + 1) * size);
  }
}

template <class T>
char* put_values(char* out, const char* from, std::size_t count) {
  for (T value; count > 0; --count, from += sizeof(T)) {
    std::memcpy(&value, from, sizeof(T));
    out = put_number(out, value);
  }
  return out;
}

[[gnu::always_inline]] inline char* put_column(char* out, const Column& column,
                                               std::int64_t record) {
  const char* from = static_cast<const char*>(column.start) + record * column.stride;
  return visit_scalar(column.type,
                      [&]<class T>(T) { return put_values<T>(out, from, column.width); });
}

}  // namespace

char* Column::put_numbers(char* out, std::int64_t record) const {
  return put_column(out, *this, record);
}

Column position_column(const Mesh& mesh) {
  const Scalar type = mesh.is_double() ? Scalar::float64 : Scalar::float32;
  const auto start = [](const auto& array) -> const void* { return array.data(); };
  return {std::visit(start, mesh.positions), 3 * size_of(type), type, 3};
}

Column normal_column(const Mesh& mesh) {
  return {mesh.normals.data(), sizeof(glm::vec3), Scalar::float32, 3};
}

Column attribute_column(const Attribute& attribute) {
  return {bytes_of(attribute), size_of(scalar_of(attribute)), scalar_of(attribute)};
}

Records text_records(std::vector<Column> columns) {
  std::size_t most_bytes = 0;
  for (const Column& column : columns) most_bytes += column.width * number_bytes;
  const auto put = [all = std::move(columns)](char* out, std::int64_t record) {
    for (const Column& column : all) out = put_column(out, column, record);
    return end_line(out);
  };
  return each_record(most_bytes, put);
}

Records binary_records(std::vector<Column> columns, std::endian order) {
  std::size_t bytes = 0;
  for (const Column& column : columns) bytes += column.bytes();
  return {bytes, [=, all = std::move(columns)](char* out, std::int64_t begin, std::int64_t end) {
            char* place = out;
            for (const Column& column : all) {
              copy_column<1, 2, 4, 8, 12, 24>(column, begin, end, place, bytes);
              if (order != std::endian::native) reverse_column(column, end - begin, place, bytes);
              place += column.bytes();
            }
            return out + (end - begin) * bytes;
          }};
}

}  // namespace rill::formats
