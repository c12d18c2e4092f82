#pragma once

#include <rill/models/mesh_file.hpp>
#include <rill/models/picture.hpp>
#include <rill/viewer/camera.hpp>

namespace rill::viewer {

/// A mesh or a point cloud, made ready to draw.
struct Model {
  /// Throws ArgumentError for a mesh with no vertices, or one that is broken.
  explicit Model(Mesh mesh);

  Mesh original;
  std::vector<std::string> not_read;  ///< what else its file holds, as in a MeshFile
  /// In floats, near the origin and about a unit wide. It has only what is drawn: texcoords, or
  /// red, green and blue bytes for each vertex, or a Colour in 32 bits for each face; and a cloud's
  /// normals.
  Mesh drawn;
  /// drawn = (original - origin) * scale, with a scale that is a power of two.
  glm::dvec3 origin{0};
  double scale = 1;
  Bounds bounds;  ///< of `drawn`
  Up up = Up::y;  ///< a guess: z for a terrain or a survey
  Picture texture;
  std::vector<std::filesystem::path> texture_files;  ///< all that its file names and that exist

  bool is_cloud() const { return drawn.triangles.empty(); }
  const Array<glm::vec3>& positions() const { return std::get<0>(drawn.positions); }
  /// Gives it a texture, if it has texture coordinates. That takes the place of its colours.
  void set_texture(Picture picture);
};

/// Reads a mesh and the texture that it names, and adds to `notes` what was odd or missing. Throws
/// FileError.
Model load_model(const std::filesystem::path& path, std::vector<std::string>& notes);

}  // namespace rill::viewer
