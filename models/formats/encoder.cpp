#include <rill/models/formats/encoder.hpp>
#include <rill/models/printable.hpp>

#include <set>

namespace rill::formats {

std::vector<std::string> all_but(const Kept& kept, const MeshOutline& outline) {
  std::vector<std::string> phrases;
  const auto add = [&](bool is_lost, const std::string& phrase) {
    if (is_lost) phrases.push_back(printable(phrase));
  };
  const auto add_attributes = [&](const std::string& element, const std::vector<Attribute>& all,
                                  const std::vector<std::size_t>& places) {
    const std::set kept_places(places.begin(), places.end());
    for (std::size_t at = 0; at < all.size(); ++at) {
      const bool is_kept = kept_places.contains(at);
      add(!is_kept, element + all[at].name);
      add(is_kept && !kept.labels && !all[at].labels.empty(), "names of " + element + all[at].name);
    }
  };
  const Annotations& text = outline.blank.annotations;
  add(outline.has_normals && !kept.normals, "normals");
  add(outline.has_texcoords && !kept.texcoords, "texture coordinates");
  add_attributes("vertex ", outline.blank.vertex_attributes, kept.vertex_attributes);
  add_attributes("face ", outline.blank.face_attributes, kept.face_attributes);
  add(!text.texture_files.empty() && !kept.texture_files, "texture file names");
  add(!text.material_files.empty() && !kept.material_files, "material file names");
  add(!text.comments.empty() && !kept.comments, "comments");
  return phrases;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
  return line;
}

std::string lines_of(std::string_view prefix, const std::vector<std::string>& texts) {
  std::string lines;
  for (const std::string& text : texts)
    lines.append(prefix).append(text.empty() ? "" : " ").append(on_one_line(text)).append("\n");
  return lines;
}

}  // namespace rill::formats
