#include <rill/models/formats/endings.hpp>
#include <rill/models/formats/lines.hpp>
#include <rill/models/input_file.hpp>

namespace rill {
namespace formats {
namespace {

// OBJ has no signature, but few statements can come first.
bool starts_as_obj(std::string_view start) {
  Words words(start, text_start(start));
  words.skip_comments();
  if (words.remaining() == 0) return false;
  const std::string_view keyword = words.word();
  return std::ranges::count(std::array{"v", "vt", "vn", "o", "g", "s", "mtllib", "usemtl"},
                            keyword) > 0;
}

bool starts_with_keyword(std::string_view start, std::string_view keyword) {
  return matches(start.substr(text_start(start), keyword.size()), keyword);
}

// Nor has binary STL, but its size fits its count. Text would give a count of over 150 million,
// which we do not wait for.
bool is_binary_stl(InputFile& input) {
  const std::size_t size = binary_stl_size(input.first(84));
  return size < 7'500'000'000 && input.first(size + 1).size() == size;
}

// Looks no further than it must, so that an endless stream of the wrong kind is refused.
void read_any(InputFile& input, std::optional<MeshFormat> named, Reading& reading) {
  const auto read_with = [&](void (*read)(Reading&)) {
    reading.bytes = input.all();
    read(reading);
  };
  // The header of a binary STL file may start as anything.
  const bool is_stl = named.value_or(MeshFormat::stl) == MeshFormat::stl && is_binary_stl(input);
  const std::string_view start = reading.bytes = input.first(1 << 16);
  if (!is_stl) refuse_look_alikes(start);

  if (named == MeshFormat::ply && !starts_with_keyword(start, "ply")) {
    refuse_start(start, "a PLY file");
  } else if (is_stl || (named ? named == MeshFormat::stl : starts_with_keyword(start, "solid"))) {
    read_with(read_stl);
  } else if (named ? named == MeshFormat::ply : starts_with_keyword(start, "ply")) {
    read_with(read_ply);
  } else if (named ? named == MeshFormat::off : starts_as_off(start)) {
    read_with(read_off);
  } else if (named || starts_as_obj(start)) {
    read_with(read_obj);
  } else {
    refuse_start(start, "a PLY, OBJ, STL or OFF file");
  }
}

}  // namespace
}  // namespace formats

MeshFile read_mesh(const std::filesystem::path& path) {
  InputFile input(path);
  formats::Reading reading;
  try {
    formats::read_any(input, formats::format_of_ending(path), reading);
    return std::move(reading.file);
  } catch (...) {
    reading.rethrow_for(path);
  }
}

}  // namespace rill
