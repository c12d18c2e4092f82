#include <rill/models/output_file.hpp>
#include <rill/models/ply.hpp>
#include <rill/models/ply/scalar.hpp>
#include <rill/runtime/parallel.hpp>

#include <fmt/format.h>

#include <charconv>

namespace rill::ply {
namespace {

// An encoding puts one value at `out` and returns where the next goes.

template <std::endian Order>
struct Binary {
  template <class T>
  static constexpr std::size_t most_bytes = sizeof(T);

  template <class T>
  static char* put(char* out, T value, char /*separator*/) {
    copy_in_order<Order, sizeof(T)>(out, &value);
    return out + sizeof(T);
  }
};

struct Text {
  // As in "-2.2250738585072014e-308 " and "-1.17549435e-38 ".
  template <class T>
  static constexpr std::size_t most_bytes = sizeof(T) == 8 ? 25 : 16;

  template <class T>
  static char* put(char* out, T value, char separator) {
    out = std::to_chars(out, out + most_bytes<T> - 1, value).ptr;
    *out = separator;
    return out + 1;
  }
};

template <class Encoding, class T>
char* put_record(char* out, glm::vec<3, T> record) {
  if constexpr (std::is_same_v<T, Triangle::value_type>)
    out = Encoding::put(out, std::uint8_t{3}, ' ');
  out = Encoding::put(out, record.x, ' ');
  out = Encoding::put(out, record.y, ' ');
  return Encoding::put(out, record.z, '\n');
}

// All cores encode a few pieces each, then those are written, so the buffer stays small.
template <class Encoding, class T>
void write_records(OutputFile& file, const Array<glm::vec<3, T>>& records) {
  constexpr std::int64_t record_bytes = 4 * Encoding::template most_bytes<T>;
  constexpr std::int64_t piece_length = 1 << 14;
  const std::int64_t count = std::ssize(records);
  const std::int64_t round_length =
      count <= piece_length ? count : 4 * piece_length * detail::thread_count();
  Array<char> buffer(std::min(count, round_length) * record_bytes);

  for (std::int64_t first = 0; first < count; first += round_length) {
    const detail::Chunks round{std::min(round_length, count - first), piece_length};
    std::vector<std::string_view> pieces(round.count());
    round.for_each([&](std::int64_t piece, std::int64_t begin, std::int64_t end) {
      char* const start = &buffer[begin * record_bytes];
      char* out = start;
      for (const auto& record : std::span(&records[first + begin], end - begin))
        out = put_record<Encoding>(out, record);
      pieces[piece] = {start, out};
    });
    for (const std::string_view piece : pieces) file.write(piece);
  }
}

template <class Encoding>
void write_body(OutputFile& file, const Mesh& mesh) {
  std::visit([&](const auto& positions) { write_records<Encoding>(file, positions); },
             mesh.positions);
  write_records<Encoding>(file, mesh.triangles);
}

std::string header_text(const Mesh& mesh, PlyFormat format) {
  const bool indices_fit_int = mesh.vertex_count() <= std::size_t{1} << 31;
  return fmt::format(
      "ply\n"
      "format {0} 1.0\n"
      "element vertex {1}\n"
      "property {2} x\n"
      "property {2} y\n"
      "property {2} z\n"
      "element face {3}\n"
      "property list uchar {4} vertex_indices\n"
      "end_header\n",
      format_name(format), mesh.vertex_count(), mesh.is_double() ? "double" : "float",
      mesh.triangles.size(), indices_fit_int ? "int" : "uint");
}

}  // namespace
}  // namespace rill::ply

namespace rill {

void write_ply(const std::filesystem::path& path, const Mesh& mesh, PlyFormat format) {
  using namespace ply;
  using enum PlyFormat;
  OutputFile file(path);
  file.write(header_text(mesh, format));
  switch (format) {
    case ascii: write_body<Text>(file, mesh); break;
    case binary_little_endian: write_body<Binary<std::endian::little>>(file, mesh); break;
    case binary_big_endian: write_body<Binary<std::endian::big>>(file, mesh); break;
  }
  file.commit();
}

}  // namespace rill
