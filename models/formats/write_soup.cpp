#include <rill/models/formats/columns.hpp>
#include <rill/runtime/parallel.hpp>

#include <fmt/format.h>

// STL and BrookGPU's text have no indices: each triangle spells out its corners.

namespace rill::formats {
namespace {

using Corners = std::array<glm::dvec3, 3>;

// The normal, then the corners.
std::array<glm::vec3, 4> facet_of(const Corners& corners) {
  const auto [a, b, c] = corners;
  const glm::dvec3 normal = cross(b - a, c - a);
  const double size = length(normal);
  return {size > 0 ? normal * (1 / size) : glm::dvec3(0), a, b, c};
}

char* put_binary_facet(char* out, const Corners& corners) {
  for (const glm::vec3& vector : facet_of(corners)) {
    for (const float value : {vector.x, vector.y, vector.z}) {
      copy_in_order<std::endian::little, 4>(out, &value);
      out += 4;
    }
  }
  return std::fill_n(out, 2, '\0');
}

char* put_text_facet(char* out, const Corners& corners) {
  const auto put = [&](std::string_view before, glm::vec3 v) {
    out = end_line(put_number(put_number(put_number(put_text(out, before), v.x), v.y), v.z));
  };
  const auto [normal, a, b, c] = facet_of(corners);
  put("facet normal ", normal);
  put(" outer loop\n  vertex ", a);
  put("  vertex ", b);
  put("  vertex ", c);
  return put_text(out, " endloop\nendfacet\n");
}

// A sign, the 309 digits of the largest double, the decimals and what follows.
constexpr std::size_t fixed_bytes = 316;

char* put_brook_triangle(char* out, const Corners& corners) {
  for (const glm::dvec3& corner : corners) {
    for (int axis = 0; axis < 3; ++axis) {
      out = std::to_chars(out, out + fixed_bytes, corner[axis], std::chars_format::fixed, 3).ptr;
      out = put_text(out, axis < 2 ? ", " : "\n");
    }
  }
  return out;
}

class SoupEncoder : public Encoder {
 public:
  SoupEncoder(const MeshOutline& outline, MeshFormat format) : outline_(outline), format_(format) {}

  std::vector<std::string> not_written() const override {
    std::vector<std::string> phrases = all_but({}, outline_);
    if (outline_.blank.is_double() && !keeps_doubles()) phrases.emplace_back("double precision");
    return phrases;
  }

  RecordSizes sizes() const override {
    std::array<char, 9 * fixed_bytes> shortest{};
    return {.triangle = static_cast<std::size_t>(put(shortest.data(), {}) - shortest.data())};
  }

  void prepare() override {
    constexpr std::uint32_t most_facets = std::numeric_limits<std::uint32_t>::max();
    if (format_ == MeshFormat::stl && outline_.triangles > most_facets)
      throw SizeError(fmt::format("that format holds at most {}", count_text(most_facets)));
    try {
      if (keeps_doubles()) {
        doubles_ = Array<glm::dvec3>(outline_.vertices);
      } else {
        singles_ = Array<glm::vec3>(outline_.vertices);
      }
    } catch (const OutOfMemory&) {
      const double bytes = static_cast<double>(outline_.vertices) * (keeps_doubles() ? 24 : 12);
      throw OutOfMemory(fmt::format("their {} of positions do not fit in memory; PLY needs none",
                                    bytes_text(bytes)));
    }
  }

  std::string header() const override {
    if (format_ == MeshFormat::brook_text) return fmt::format("{}\n", 3 * outline_.triangles);
    if (format_ == MeshFormat::stl_ascii) return "solid mesh\n";
    std::string bytes = "binary STL";
    bytes.resize(84);
    const auto count = static_cast<std::uint32_t>(outline_.triangles);
    copy_in_order<std::endian::little, 4>(&bytes[80], &count);
    return bytes;
  }

  Records vertices(const Mesh& piece, std::int64_t first) override {
    const auto count = static_cast<std::int64_t>(piece.vertex_count());
    detail::parallel_for(count, 1 << 16, [&](std::int64_t begin, std::int64_t end) {
      for (std::int64_t at = begin; at < end; ++at) keep(first + at, piece.position(at));
    });
    return {};
  }

  Records triangles(const Mesh& piece, std::int64_t first) override {
    if (first == 0 && outline_.blank.is_double() && !keeps_doubles()) require_shape_in_floats();
    std::size_t most_bytes = sizes().triangle;
    if (format_ != MeshFormat::stl)
      most_bytes += 9 * (keeps_doubles() ? fixed_bytes : 2 * number_bytes);
    return each_record(most_bytes, [this, &piece](char* out, std::int64_t at) {
      const Triangle triangle = piece.triangles[at];
      return put(out, {kept(triangle.x), kept(triangle.y), kept(triangle.z)});
    });
  }

  std::string footer() const override {
    return format_ == MeshFormat::stl_ascii ? "endsolid mesh\n" : "";
  }

 private:
  bool keeps_doubles() const {
    return format_ == MeshFormat::brook_text && outline_.blank.is_double();
  }

  void require_shape_in_floats() const {
    glm::dvec3 low(kept(0));
    glm::dvec3 high = low;
    for (const glm::dvec3 position : singles_) {
      low = min(low, position);
      high = max(high, position);
    }
    const double step = std::numeric_limits<float>::epsilon() * length(max(abs(low), abs(high)));
    if (step <= 1e-3 * distance(low, high)) return;
    throw ArgumentError(
        fmt::format("STL holds floats, which this far from the origin are about {:.1g} apart and "
                    "would ruin the shape; PLY, OBJ and OFF keep doubles",
                    step));
  }

  void keep(std::int64_t vertex, glm::dvec3 position) {
    if (!doubles_.empty()) {
      doubles_[vertex] = position;
    } else if (singles_[vertex] = position; any(isinf(singles_[vertex]))) {
      throw ArgumentError(fmt::format("vertex {} is beyond the range of a float", vertex));
    }
  }

  glm::dvec3 kept(std::uint32_t vertex) const {
    if (vertex < singles_.size()) return singles_[vertex];
    if (vertex < doubles_.size()) return doubles_[vertex];
    throw ArgumentError(fmt::format("a triangle uses index {}, but there are {} vertices", vertex,
                                    outline_.vertices));
  }

  char* put(char* out, const Corners& corners) const {
    if (format_ == MeshFormat::stl) return put_binary_facet(out, corners);
    return format_ == MeshFormat::stl_ascii ? put_text_facet(out, corners)
                                            : put_brook_triangle(out, corners);
  }

  const MeshOutline& outline_;
  MeshFormat format_;
  Array<glm::vec3> singles_;
  Array<glm::dvec3> doubles_;
};

}  // namespace

std::unique_ptr<Encoder> soup_encoder(const MeshOutline& outline, MeshFormat format) {
  return std::make_unique<SoupEncoder>(outline, format);
}

}  // namespace rill::formats
