#include <rill/models/formats/colours.hpp>
#include <rill/models/formats/columns.hpp>
#include <rill/models/obj/survey.hpp>

namespace rill::formats::obj {
namespace {

// A backslash at the end would join the next line to this one.
std::vector<std::string> as_lines(std::vector<std::string> texts) {
  for (std::string& text : texts) {
    text = on_one_line(text);
    text.resize(text.find_last_not_of(" \t") + 1);
    if (text.ends_with('\\')) text.back() = '/';
  }
  return texts;
}

// A face attribute that is written as o, g or usemtl statements.
struct NameColumn {
  std::string_view keyword;
  std::size_t place;
  std::vector<std::string> labels;
  std::optional<double> latest;  // the value of the last triangle so far

  // A value with no label is its own name.
  char* put(char* out, double value) const {
    out = put_text(put_text(out, keyword), " ");
    if (value < 0 || value >= static_cast<double>(labels.size()))
      return end_line(put_number(out, value));
    const std::string& label = labels[static_cast<std::size_t>(value)];
    return end_line(label.empty() ? out : put_text(put_text(out, label), " "));
  }
};

// Each vertex's vt and vn follow its v, and each triangle's vt precede its f, so nothing is kept.
class ObjEncoder : public Encoder {
 public:
  explicit ObjEncoder(const MeshOutline& outline)
      : outline_(outline), colour_(colour_places(outline.blank.vertex_attributes)) {
    if (!colour_.empty()) colour_.resize(3);
    if (!outline.has_texcoords) uv_ = uv_places(outline.blank.vertex_attributes);
    const std::vector<Attribute>& attributes = outline.blank.face_attributes;
    for (const auto& [keyword, name] : namings) {
      const auto found = std::ranges::find(attributes, name, &Attribute::name);
      if (found == attributes.end() || !found->is_integer()) continue;
      NameColumn column{keyword, static_cast<std::size_t>(found - attributes.begin()),
                        as_lines(found->labels), std::nullopt};
      // A file starts with the empty name in force.
      if (const auto blank = std::ranges::find(column.labels, ""); blank != column.labels.end())
        column.latest = blank - column.labels.begin();
      std::size_t longest = number_bytes;
      for (const std::string& label : column.labels) longest = std::max(longest, label.size());
      name_bytes_ += keyword.size() + longest + 2;
      names_.push_back(std::move(column));
    }
  }

  std::vector<std::string> not_written() const override {
    Kept kept{.normals = true,
              .texcoords = true,
              .labels = true,
              .material_files = true,
              .comments = true,
              .vertex_attributes = colour_};
    kept.vertex_attributes.insert(kept.vertex_attributes.end(), uv_.begin(), uv_.end());
    for (const NameColumn& column : names_) kept.face_attributes.push_back(column.place);
    return all_but(kept, outline_);
  }

  // A number takes two bytes or more with its blank or slash.
  RecordSizes sizes() const override {
    const std::size_t normals = outline_.has_normals ? 1 : 0;
    return {
        .vertex = 8 + 2 * colour_.size() + (uv_.empty() ? 0 : 7) + 9 * normals,
        .triangle = 8 + 6 * normals + (uv_.empty() ? 0 : 6) + (outline_.has_texcoords ? 27 : 0)};
  }

  std::string header() const override {
    const Annotations& annotations = outline_.blank.annotations;
    const std::string text = lines_of("#", as_lines(annotations.comments)) +
                             lines_of("mtllib", as_lines(annotations.material_files));
    // A file of no bytes would be taken for a failed one.
    return text.empty() && outline_.vertices == 0 ? "\n" : text;
  }

  Records vertices(const Mesh& piece, std::int64_t /*first*/) override {
    const auto put = [this, &piece, positions = position_column(piece)](char* out,
                                                                        std::int64_t at) {
      out = positions.put_numbers(put_text(out, "v "), at);
      for (const std::size_t channel : colour_)
        out = put_number(out, unit_value(piece.vertex_attributes[channel], at));
      if (!uv_.empty()) out = put_text(end_line(out), "vt ");
      for (const std::size_t axis : uv_)
        out = attribute_column(piece.vertex_attributes[axis]).put_numbers(out, at);
      if (outline_.has_normals)
        out = normal_column(piece).put_numbers(put_text(end_line(out), "vn "), at);
      return end_line(out);
    };
    return each_record(12 * number_bytes, put);
  }

  Records triangles(const Mesh& piece, std::int64_t first) override {
    std::vector<std::optional<double>> before;
    before.reserve(names_.size());
    for (NameColumn& column : names_) {
      const double last = piece.face_attributes[column.place][piece.triangles.size() - 1];
      before.push_back(std::exchange(column.latest, last));
    }
    const auto put = [this, &piece, first, before](char* out, std::int64_t at) {
      for (std::size_t kind = 0; kind < names_.size(); ++kind) {
        const Attribute& values = piece.face_attributes[names_[kind].place];
        const bool is_same = at > 0 ? values[at - 1] == values[at] : before[kind] == values[at];
        if (!is_same) out = names_[kind].put(out, values[at]);
      }
      if (outline_.has_texcoords) {
        for (const glm::vec2 uv : piece.texcoords[at])
          out = end_line(put_number(put_number(put_text(out, "vt "), uv.x), uv.y));
      }
      return put_face(out, piece.triangles[at], first + at);
    };
    const bool is_bare = !outline_.has_texcoords && !outline_.has_normals && uv_.empty();
    return each_record(name_bytes_ + (is_bare ? 4 : 16) * number_bytes, put);
  }

 private:
  char* put_face(char* out, Triangle triangle, std::int64_t number) const {
    const bool has_uv = outline_.has_texcoords || !uv_.empty();
    out = put_text(out, "f ");
    for (int corner = 0; corner < 3; ++corner) {
      const std::int64_t vertex = std::int64_t{triangle[corner]} + 1;
      out = put_number(out, vertex);
      if (has_uv || outline_.has_normals) out[-1] = '/';
      if (has_uv) out = put_number(out, uv_.empty() ? 3 * number + corner + 1 : vertex);
      if (outline_.has_normals) out = put_number(put_text(has_uv ? out - 1 : out, "/"), vertex);
    }
    return end_line(out);
  }

  const MeshOutline& outline_;
  std::vector<std::size_t> colour_, uv_;
  std::vector<NameColumn> names_;
  std::size_t name_bytes_ = 0;
};

}  // namespace
}  // namespace rill::formats::obj

namespace rill::formats {

std::unique_ptr<Encoder> obj_encoder(const MeshOutline& outline) {
  return std::make_unique<obj::ObjEncoder>(outline);
}

}  // namespace rill::formats
