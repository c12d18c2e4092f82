#include <rill/models/formats/colours.hpp>
#include <rill/models/formats/columns.hpp>

#include <fmt/format.h>

namespace rill::formats {
namespace {

// Readers tell a float from a byte by its point.
char* put_with_point(char* out, float value) {
  char* const end = put_number(out, value);
  const bool is_whole = std::string_view(out, end).find_first_of(".en") == std::string_view::npos;
  return is_whole ? put_text(end - 1, ".0 ") : end;
}

// As four numbers, which is what most readers expect. Floats may be on any scale, so they stay.
char* put_colour(char* out, const std::vector<Attribute>& attributes,
                 const std::vector<std::size_t>& places, std::int64_t at) {
  if (places.empty()) return out;
  const bool as_bytes = attributes[places[0]].is_integer();
  for (const std::size_t place : places) {
    const float value = unit_value(attributes[place], at);
    out = as_bytes ? put_number(out, value > 0 ? std::lround(255 * std::min(value, 1.0f)) : 0)
                   : put_with_point(out, value);
  }
  return places.size() == 3 ? put_text(out, as_bytes ? "255 " : "1.0 ") : out;
}

class OffEncoder : public Encoder {
 public:
  explicit OffEncoder(const MeshOutline& outline)
      : outline_(outline),
        colour_(colour_places(outline.blank.vertex_attributes)),
        uv_(uv_places(outline.blank.vertex_attributes)),
        face_colour_(colour_places(outline.blank.face_attributes)) {}

  std::vector<std::string> not_written() const override {
    Kept kept{.normals = true,
              .comments = true,
              .vertex_attributes = colour_,
              .face_attributes = face_colour_};
    kept.vertex_attributes.insert(kept.vertex_attributes.end(), uv_.begin(), uv_.end());
    return all_but(kept, outline_);
  }

  RecordSizes sizes() const override {
    return {.vertex = 2 * ((outline_.has_normals ? 6 : 3) + colour_.size() + uv_.size()),
            .triangle = 2 * (4 + face_colour_.size())};
  }

  std::string header() const override {
    return fmt::format("{}{}{}OFF\n{} {} 0\n", uv_.empty() ? "" : "ST", colour_.empty() ? "" : "C",
                       outline_.has_normals ? "N" : "", outline_.vertices, outline_.triangles);
  }

  Records vertices(const Mesh& piece, std::int64_t /*first*/) override {
    const auto put = [this, &piece, positions = position_column(piece)](char* out,
                                                                        std::int64_t at) {
      out = positions.put_numbers(out, at);
      if (outline_.has_normals) out = normal_column(piece).put_numbers(out, at);
      out = put_colour(out, piece.vertex_attributes, colour_, at);
      for (const std::size_t axis : uv_)
        out = attribute_column(piece.vertex_attributes[axis]).put_numbers(out, at);
      return end_line(out);
    };
    return each_record(12 * number_bytes, put);
  }

  Records triangles(const Mesh& piece, std::int64_t /*first*/) override {
    return each_record(8 * number_bytes, [this, &piece](char* out, std::int64_t at) {
      out = put_counted_corners(out, piece.triangles[at]);
      return end_line(put_colour(out, piece.face_attributes, face_colour_, at));
    });
  }

  // At the end, comments cannot trip a reader that does not know them.
  std::string footer() const override { return lines_of("#", outline_.blank.annotations.comments); }

 private:
  const MeshOutline& outline_;
  std::vector<std::size_t> colour_, uv_, face_colour_;
};

}  // namespace

std::unique_ptr<Encoder> off_encoder(const MeshOutline& outline) {
  return std::make_unique<OffEncoder>(outline);
}

}  // namespace rill::formats
