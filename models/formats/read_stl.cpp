#include <rill/models/formats/faces.hpp>
#include <rill/models/formats/labels.hpp>
#include <rill/models/formats/lines.hpp>
#include <rill/models/formats/scalar.hpp>
#include <rill/runtime/parallel.hpp>

#include <atomic>

namespace rill::formats {
namespace stl {
namespace {

// A header of 80 bytes and the count; then a normal, three corners and two spare bytes for each.
constexpr std::size_t header_bytes = 84;
constexpr std::size_t facet_bytes = 50;

Array<Triangle> soup(std::int64_t facets) {
  Array<Triangle> triangles(facets);
  detail::parallel_for(facets, 1 << 16, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t at = begin; at < end; ++at) triangles[at] = {3 * at, 3 * at + 1, 3 * at + 2};
  });
  return triangles;
}

std::int64_t count_binary_facets(Reading& reading) {
  const std::size_t size = reading.bytes.size();
  if (size < header_bytes) throw Problem{size, "the data ends inside the header"};
  const std::size_t declared = binary_stl_size(reading.bytes);
  const auto facets_in = [](std::size_t bytes) {
    return static_cast<std::int64_t>((bytes - header_bytes) / facet_bytes);
  };
  if (declared > size) {
    throw Problem{size, fmt::format("the data ends inside facet {} (counting from 0) of {}",
                                    facets_in(size), facets_in(declared))};
  }
  // A writer to a pipe cannot go back to fill in the count.
  if (declared == header_bytes && size > declared && (size - declared) % facet_bytes == 0) {
    reading.note({header_bytes - 4, "the count of facets is 0; went by the size of the file"});
    return facets_in(size);
  }
  if (declared < size)
    reading.note({declared, fmt::format("ignored {} bytes after the last facet", size - declared)});
  return facets_in(declared);
}

void read_binary(Reading& reading) {
  reading.binary_from = 0;
  const std::int64_t facets = count_binary_facets(reading);
  check_vertex_count(3 * facets, header_bytes - 4);

  Array<glm::vec3> positions(3 * facets);
  std::atomic<bool> has_spare_bytes = false;
  std::atomic<bool> is_finite = true;
  detail::parallel_for(facets, 1 << 13, [&](std::int64_t begin, std::int64_t end) {
    bool has_spare = false;
    bool is_good = true;
    for (std::int64_t facet = begin; facet < end; ++facet) {
      const char* record = &reading.bytes[header_bytes + facet * facet_bytes];
      std::array<float, 9> values{};
      for (std::size_t at = 0; at < values.size(); ++at) {
        copy_in_order<std::endian::little, 4>(&values[at], record + 12 + 4 * at);
        is_good &= std::isfinite(values[at]);
      }
      std::memcpy(static_cast<void*>(&positions[3 * facet]), values.data(), sizeof values);
      has_spare |= record[48] != 0 || record[49] != 0;
    }
    if (has_spare) has_spare_bytes = true;
    if (!is_good) is_finite = false;
  });
  for (std::size_t vertex = 0; !is_finite; ++vertex) {
    if (!any(isnan(positions[vertex])) && !any(isinf(positions[vertex]))) continue;
    throw Problem{header_bytes + vertex / 3 * facet_bytes,
                  fmt::format("facet {} has a coordinate that is not finite", vertex / 3)};
  }

  reading.file.format = MeshFormat::stl;
  reading.file.mesh = {std::move(positions), soup(facets)};
  if (has_spare_bytes) reading.file.not_read.emplace_back("facet colours or attribute bytes");
}

// What comes before a block, or is in it.
struct Tally {
  std::int64_t facets = 0, vertices = 0;
  std::vector<NameChange> solids;

  void count(Words& words) {
    if (words.take_keyword("vertex")) {
      ++vertices;
    } else if (words.take_keyword("facet")) {
      ++facets;
    } else if (words.take_keyword("solid")) {
      solids.push_back({facets, words.rest_of_line()});
    }
  }

  void require_whole_facets(std::size_t offset) const {
    if (vertices == 3 * facets) return;
    if (facets == 0) throw Problem{offset, "there is a vertex outside any facet"};
    throw Problem{offset, fmt::format("facet {} has {} vertices, not 3", facets - 1,
                                      vertices - 3 * (facets - 1))};
  }
};

void read_text_block(Lines& lines, std::size_t block, Tally at, Array<glm::dvec3>& positions) {
  const auto read = [&](Words& words) {
    if (words.take_keyword("vertex")) {
      positions[at.vertices++] = take_position(words);
    } else if (words.take_keyword("facet")) {
      at.require_whole_facets(words.offset());
      ++at.facets;
    } else if (words.take_keyword("endloop")) {
      at.require_whole_facets(words.offset());
    }
  };
  lines.for_each_line(block, read, [&] { return fmt::format("facet {}", at.facets - 1); });
}

void read_text(Reading& reading) {
  Lines lines(reading.bytes);
  std::vector<Tally> tallies(lines.cut_from(text_start(lines.text())));
  lines.for_each_block([&](std::size_t block) {
    Tally tally;
    lines.for_each_line(block, [&](Words& words) { tally.count(words); });
    tallies[block] = std::move(tally);
  });
  Tally total;
  for (Tally& tally : tallies) {
    for (const auto& [facet, name] : tally.solids)
      total.solids.push_back({total.facets + facet, name});
    total.facets += std::exchange(tally.facets, total.facets);
    total.vertices += std::exchange(tally.vertices, total.vertices);
  }
  const std::string_view text =
      lines.text().substr(0, lines.text().find_last_not_of(" \t\r\n\x1a") + 1);
  check_vertex_count(total.vertices, text.size());

  Array<glm::dvec3> positions(total.vertices);
  lines.for_each_block(
      [&](std::size_t block) { read_text_block(lines, block, tallies[block], positions); });
  total.require_whole_facets(text.size());
  lines.note_commas(reading);
  // Text has no count, so this is the only sign of a file that was cut between facets.
  const std::string_view last_line = Words(text, text.find_last_of("\r\n") + 1).rest_of_line();
  if (!matches(last_line.substr(0, 8), "endsolid") &&
      !matches(last_line.substr(0, 9), "end solid")) {
    if (total.facets == 0) throw Problem{text.size(), "there is no facet and no endsolid line"};
    reading.note({text.size(), "the last line is not endsolid, so the file may be cut short"});
  }

  MeshFile& file = reading.file;
  file.format = MeshFormat::stl_ascii;
  file.mesh = {narrowed(std::move(positions)), soup(total.facets)};
  if (total.solids.size() > 1)
    file.mesh.face_attributes.push_back(labelled("object", total.solids, total.facets));
}

}  // namespace
}  // namespace stl

std::size_t binary_stl_size(std::string_view start) {
  if (start.size() < stl::header_bytes) return stl::header_bytes;
  std::uint32_t count = 0;
  copy_in_order<std::endian::little, 4>(&count, &start[stl::header_bytes - 4]);
  return stl::header_bytes + count * stl::facet_bytes;
}

// Binary files may start with "solid" too, but they soon have a zero byte.
void read_stl(Reading& reading) {
  const std::string_view bytes = reading.bytes;
  if (binary_stl_size(bytes) == bytes.size() || bytes.substr(0, 256).find('\0') != nowhere) {
    stl::read_binary(reading);
  } else if (matches(bytes.substr(text_start(bytes), 5), "solid")) {
    stl::read_text(reading);
  } else {
    refuse_start(bytes, "an STL file");
  }
}

}  // namespace rill::formats
