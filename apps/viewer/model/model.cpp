#include <rill/kernels/colours.hpp>
#include <rill/models/file_error.hpp>
#include <rill/models/formats/colours.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/linked_files.hpp>
#include <rill/viewer/model/model.hpp>

#include <bit>
#include <sstream>

namespace rill::viewer {
namespace {

namespace fs = std::filesystem;

/// Of the vertices in use, or of all if there are no faces.
Bounds bounds_in_use(const Mesh& mesh) {
  Bounds bounds;
  const auto add = [&](std::size_t vertex) {
    if (vertex >= mesh.vertex_count()) throw ArgumentError("a triangle's index is out of range");
    bounds.add(mesh.position(vertex));
  };
  for (const Triangle triangle : mesh.triangles) {
    for (int corner = 0; corner < 3; ++corner) add(triangle[corner]);
  }
  for (std::size_t at = 0; mesh.triangles.empty() && at < mesh.vertex_count(); ++at) add(at);
  return bounds;
}

/// Empty if the attributes have no colour.
Array<Colour> colours_in(const std::vector<Attribute>& attributes) {
  const std::vector<std::size_t> places = formats::colour_places(attributes);
  if (places.empty()) return {};
  Array<glm::vec3> shares(attributes[places[0]].size());
  float highest = 0;
  for (std::size_t at = 0; at < shares.size(); ++at) {
    for (int channel = 0; channel < 3; ++channel) {
      shares[at][channel] = std::max(0.0f, formats::unit_value(attributes[places[channel]], at));
      highest = std::max(highest, shares[at][channel]);
    }
  }
  // Some files hold bytes in floats.
  const float factor = highest > 2 ? 1 : 255;
  Array<Colour> colours(shares.size());
  std::ranges::transform(shares, colours.begin(), [&](glm::vec3 share) {
    return Colour(round(min(share * factor, 255.0f)), 255);
  });
  return colours;
}

void keep_colours(const Mesh& from, Mesh& to) {
  if (const Array<Colour> colours = colours_in(from.vertex_attributes); !colours.empty()) {
    to.vertex_attributes = colour_attributes(colours);
  } else if (const Array<Colour> of_faces = colours_in(from.face_attributes); !of_faces.empty()) {
    Array<std::uint32_t> words(of_faces.size());
    std::ranges::transform(of_faces, words.begin(), std::bit_cast<std::uint32_t, Colour>);
    to.face_attributes.push_back({"colour", std::move(words)});
  }
}

Array<Texcoords> corner_texcoords(const Mesh& mesh) {
  const std::vector<std::size_t> places = formats::uv_places(mesh.vertex_attributes);
  if (!mesh.texcoords.empty() || places.empty()) return mesh.texcoords;
  const auto uv = [&](std::uint32_t at) {
    return glm::vec2(mesh.vertex_attributes[places[0]][at], mesh.vertex_attributes[places[1]][at]);
  };
  Array<Texcoords> texcoords(mesh.triangles.size());
  std::ranges::transform(mesh.triangles, texcoords.begin(), [&](Triangle triangle) {
    return Texcoords{uv(triangle.x), uv(triangle.y), uv(triangle.z)};
  });
  return texcoords;
}

/// The distinct pictures that a mesh names, itself or in its materials. Notes the missing files.
std::vector<fs::path> texture_paths(const Annotations& annotations, const fs::path& folder,
                                    std::vector<std::string>& notes) {
  const auto find = [&](const fs::path& in, const std::string& name) {
    std::optional<fs::path> found = find_linked_file(in, name);
    if (!found)
      notes.push_back("shown without " + (in / name).string() + ": there is no such file");
    return found;
  };
  std::vector<fs::path> paths;
  const auto add = [&](const std::optional<fs::path>& path) {
    if (path && !std::ranges::contains(paths, *path)) paths.push_back(*path);
  };
  for (const std::string& name : annotations.texture_files) add(find(folder, name));
  for (const std::string& name : material_names(annotations, folder)) {
    const std::optional<fs::path> library = find(folder, name);
    if (!library) continue;
    std::istringstream lines{std::string(InputFile(*library).all())};
    for (std::string word, rest; lines >> word && std::getline(lines, rest);) {
      const std::size_t last = rest.find_last_not_of(" \t\r");
      if (word != "map_Kd" || last == std::string::npos) continue;
      rest.erase(last + 1).erase(0, rest.find_first_not_of(" \t"));
      // Options come before the name.
      if (rest.starts_with('-')) rest.erase(0, rest.find_last_of(" \t") + 1);
      add(find(library->parent_path(), rest));
    }
  }
  return paths;
}

}  // namespace

Model::Model(Mesh mesh) : original(std::move(mesh)) {
  validate_lengths(original);
  if (original.vertex_count() == 0) throw ArgumentError("there are no vertices to show");
  const Bounds given = bounds_in_use(original);
  const double diagonal = given.diagonal();
  if (!std::isfinite(diagonal)) throw ArgumentError("the model's size is not finite");
  const glm::dvec3 sizes = given.high - given.low;
  const bool is_survey = given.reach() > 100 * diagonal && diagonal > 0;
  const bool is_flat = sizes.z < 0.4 * std::min(sizes.x, sizes.y);
  if (is_survey || is_flat) up = Up::z;

  // A model that need not move keeps its digits, and so splits as `subdivide` splits it.
  if (given.reach() > 2 * diagonal) origin = given.low + sizes / 2.0;
  if (std::isnormal(diagonal)) scale = std::ldexp(1.0, -std::ilogb(diagonal));
  bounds = {(given.low - origin) * scale, (given.high - origin) * scale};
  Array<glm::vec3> moved(original.vertex_count());
  for (std::size_t at = 0; at < moved.size(); ++at) {
    // Only a vertex that is not in use can be out of bounds.
    moved[at] = clamp((original.position(at) - origin) * scale, bounds.low, bounds.high);
  }
  drawn = {std::move(moved), original.triangles};
  if (is_cloud()) drawn.normals = original.normals;
  keep_colours(original, drawn);
}

void Model::set_texture(Picture picture) {
  drawn.texcoords = corner_texcoords(original);
  if (drawn.texcoords.empty()) return;
  texture = std::move(picture);
  drawn.vertex_attributes.clear();
  drawn.face_attributes.clear();
}

Model load_model(const fs::path& path, std::vector<std::string>& notes) {
  MeshFile file = read_mesh(path);
  notes.insert(notes.end(), file.notes.begin(), file.notes.end());
  Model model = [&] {
    try {
      return Model(std::move(file.mesh));
    } catch (const ArgumentError& error) {
      throw_file_error(path, error.what());
    }
  }();
  model.not_read = std::move(file.not_read);
  const std::size_t earlier_notes = notes.size();
  try {
    const auto& paths = model.texture_files =
        texture_paths(model.original.annotations, path.parent_path(), notes);
    // One that is missing may be meant for some of the faces.
    if (paths.size() == 1 && notes.size() == earlier_notes)
      model.set_texture(read_picture(paths[0]));
    if (paths.size() > 1) notes.emplace_back("shown without its textures, since it has several");
  } catch (const FileError& error) {
    notes.push_back(std::string("shown without a texture: ") + error.what());
  }
  return model;
}

}  // namespace rill::viewer
