#include <rill/models/formats/columns.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/ply/header.hpp>

#include <numeric>
#include <set>

namespace rill::formats::ply {
namespace {

constexpr std::uint8_t corner_count = 3;
constexpr std::uint8_t texcoord_count = 6;

// Some readers look for this word anywhere.
std::string without_end_header(std::string text) {
  for (std::size_t at = 0; (at = text.find("end_header", at)) != nowhere;) text[at + 3] = '-';
  return text;
}

// A comment must not come to name a texture.
std::vector<std::string> as_comments(std::vector<std::string> texts) {
  for (std::string& text : texts) {
    text = on_one_line(text);
    if (Words(text, text_start(text)).take_keyword("texturefile")) text.insert(0, "# ");
  }
  return texts;
}

// A name is made one word that no other property has, and that means nothing else to a reader.
std::string declare(const std::vector<Attribute>& attributes, Element::Kind kind,
                    bool has_normals) {
  std::string lines;
  std::set<std::string> taken{""};
  for (const Attribute& attribute : attributes) {
    std::string name = without_end_header(on_one_line(attribute.name));
    std::ranges::replace_if(name, is_blank, '_');
    const Property alike{.name = name, .length_type = {}, .role = role_of(kind, name)};
    if (alike.is_normal() ? has_normals : alike.role != Role::attribute) name += '_';
    if (taken.contains(name)) name += '_';
    while (!taken.insert(name).second) name += std::to_string(taken.size());
    lines += fmt::format("property {} {}\n", type_name(attribute), name);
  }
  return lines;
}

std::vector<std::size_t> all_places(const std::vector<Attribute>& attributes) {
  std::vector<std::size_t> places(attributes.size());
  std::ranges::iota(places, 0);
  return places;
}

class PlyEncoder : public Encoder {
 public:
  PlyEncoder(const MeshOutline& outline, MeshFormat format) : outline_(outline), format_(format) {}

  std::vector<std::string> not_written() const override {
    return all_but({.normals = true,
                    .texcoords = true,
                    .texture_files = true,
                    .comments = true,
                    .vertex_attributes = all_places(outline_.blank.vertex_attributes),
                    .face_attributes = all_places(outline_.blank.face_attributes)},
                   outline_);
  }

  RecordSizes sizes() const override {
    const auto size = [&](const std::vector<Column>& columns) {
      std::size_t bytes = 0;
      for (const Column& column : columns)
        bytes += format_ == MeshFormat::ply_ascii ? 2 * column.width : column.bytes();
      return bytes;
    };
    return {size(vertex_columns(outline_.blank)), size(face_columns(outline_.blank))};
  }

  std::string header() const override {
    const Mesh& mesh = outline_.blank;
    const bool indices_fit_int = outline_.vertices <= std::int64_t{1} << 31;
    std::string text = fmt::format("ply\nformat {} 1.0\n", format_keyword(format_));
    text += without_end_header(lines_of("comment", as_comments(mesh.annotations.comments)) +
                               lines_of("comment TextureFile", mesh.annotations.texture_files));
    text += fmt::format("element vertex {0}\nproperty {1} x\nproperty {1} y\nproperty {1} z\n",
                        outline_.vertices, mesh.is_double() ? "double" : "float");
    if (outline_.has_normals) text += "property float nx\nproperty float ny\nproperty float nz\n";
    text += declare(mesh.vertex_attributes, Element::Kind::vertices, outline_.has_normals);
    text += fmt::format("element face {}\nproperty list uchar {} vertex_indices\n",
                        outline_.triangles, indices_fit_int ? "int" : "uint");
    if (outline_.has_texcoords) text += "property list uchar float texcoord\n";
    return text + declare(mesh.face_attributes, Element::Kind::faces, false) + "end_header\n";
  }

  Records vertices(const Mesh& piece, std::int64_t /*first*/) override {
    return records(vertex_columns(piece));
  }

  Records triangles(const Mesh& piece, std::int64_t /*first*/) override {
    const bool is_bare = !outline_.has_texcoords && piece.face_attributes.empty();
    if (format_ != MeshFormat::ply_ascii || !is_bare) return records(face_columns(piece));
    return each_record(2 * number_bytes, [&piece](char* out, std::int64_t at) {
      return end_line(put_counted_corners(out, piece.triangles[at]));
    });
  }

 private:
  std::vector<Column> vertex_columns(const Mesh& piece) const {
    std::vector<Column> columns{position_column(piece)};
    if (outline_.has_normals) columns.push_back(normal_column(piece));
    for (const Attribute& each : piece.vertex_attributes) columns.push_back(attribute_column(each));
    return columns;
  }

  std::vector<Column> face_columns(const Mesh& piece) const {
    std::vector<Column> columns{{&corner_count, 0, Scalar::uint8},
                                {piece.triangles.data(), sizeof(Triangle), Scalar::uint32, 3}};
    if (outline_.has_texcoords) {
      columns.push_back({&texcoord_count, 0, Scalar::uint8});
      columns.push_back({piece.texcoords.data(), sizeof(Texcoords), Scalar::float32, 6});
    }
    for (const Attribute& each : piece.face_attributes) columns.push_back(attribute_column(each));
    return columns;
  }

  Records records(std::vector<Column> columns) const {
    if (format_ == MeshFormat::ply_ascii) return text_records(std::move(columns));
    return binary_records(std::move(columns),
                          format_ == MeshFormat::ply ? std::endian::little : std::endian::big);
  }

  const MeshOutline& outline_;
  MeshFormat format_;
};

}  // namespace
}  // namespace rill::formats::ply

namespace rill::formats {

std::unique_ptr<Encoder> ply_encoder(const MeshOutline& outline, MeshFormat format) {
  return std::make_unique<ply::PlyEncoder>(outline, format);
}

}  // namespace rill::formats
