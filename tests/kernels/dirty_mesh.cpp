#include "dirty_mesh.hpp"

#include "meshes.hpp"
#include "support/mesh_measures.hpp"

#include <map>
#include <numeric>

namespace rill::test {
namespace {

std::vector<unsigned> counting(std::size_t count) {
  std::vector<unsigned> numbers(count);
  std::ranges::iota(numbers, 0);
  return numbers;
}

Triangle renamed(Triangle triangle, const std::vector<unsigned>& names) {
  return {names[triangle.x], names[triangle.y], names[triangle.z]};
}

Triangle reversed(Triangle triangle) { return {triangle.x, triangle.z, triangle.y}; }

/// A sheet that may be rolled into a tube, and that into a ring.
Mesh rolled_grid(Random& random) {
  const glm::uvec2 size{random.between(3, 5), random.between(3, 4)};
  const unsigned closed_axes = random.below(3);
  std::vector<glm::vec3> points;
  std::vector<Triangle> faces;
  for (unsigned y = 0; y < size.y; ++y) {
    for (unsigned x = 0; x < size.x; ++x) {
      const glm::dvec2 angles = glm::radians(360.0) * glm::dvec2(x, y) / glm::dvec2(size);
      const double radius = 1 + std::cos(angles.y) / 2;
      points.emplace_back(radius * std::cos(angles.x), radius * std::sin(angles.x),
                          std::sin(angles.y) / 2);
      if ((x + 1 == size.x && closed_axes < 1) || (y + 1 == size.y && closed_axes < 2)) continue;
      const auto at = [&](unsigned right, unsigned up) {
        return (y + up) % size.y * size.x + (x + right) % size.x;
      };
      faces.insert(faces.end(), {{at(0, 0), at(1, 0), at(1, 1)}, {at(0, 0), at(1, 1), at(0, 1)}});
    }
  }
  return make_mesh(points, faces);
}

/// Any triangles at all on a few vertices.
Mesh tangle(Random& random) {
  std::vector<unsigned> vertices = counting(random.between(4, 8));
  std::vector<Triangle> faces(random.between(2, 12));
  for (Triangle& face : faces) {
    random.shuffle(vertices);
    face = renamed({0, 1, 2}, vertices);
  }
  return make_mesh(std::vector(vertices.size(), glm::vec3(0)), faces);
}

Mesh random_part(Random& random) {
  switch (random.below(12)) {
    case 0: return moebius_strip(random.between(5, 8));
    case 1: return tangle(random);
    case 2: return bipyramid(random.between(9, 36));
    case 3:
    case 4: return sliver_fan(random.between(1, 7));
    case 5:
    case 6:
    case 7: return bipyramid(random.between(3, 8));
    default: return rolled_grid(random);
  }
}

class Soiler {
 public:
  explicit Soiler(Random& random) : random_(&random) {}

  Mesh make() {
    for (int parts = random_->one_in(3) ? random_->between(2, 3) : 1; parts > 0; --parts) {
      add_part();
    }
    for (const auto change : {&Soiler::raise_peak, &Soiler::make_hole, &Soiler::add_fin,
                              &Soiler::add_wall, &Soiler::pinch}) {
      sometimes(change, 4, 3);
    }
    sometimes(&Soiler::shorten_edge, 10, 2);
    sometimes(&Soiler::repeat_face, 3, 3);
    sometimes(&Soiler::add_collapsed_face, 3, 3);
    sometimes(&Soiler::flip_face, 2, faces_.size());
    sometimes(&Soiler::cut_seam, 3, 3);
    if (random_->one_in(6)) points_ = as_own_points();
    sometimes(&Soiler::add_unused_vertex, 3, 3);
    if (!random_->one_in(3)) shuffle();
    return {Array<glm::dvec3>(points_), Array<Triangle>(faces_)};
  }

 private:
  void sometimes(void (Soiler::*change)(), int rarity, std::size_t most) {
    if (!random_->one_in(rarity)) return;
    for (unsigned turns = 1 + random_->below(most); turns > 0; --turns) (this->*change)();
  }

  glm::dvec3 offset(double most) {
    return {random_->real(-most, most), random_->real(-most, most), random_->real(-most, most)};
  }

  unsigned add_point(glm::dvec3 point) {
    points_.push_back(point);
    return static_cast<unsigned>(points_.size() - 1);
  }

  /// One of the faces, turned so that any of its sides may be first.
  Triangle& any_face() {
    Triangle& face = faces_[random_->below(faces_.size())];
    for (unsigned turns = random_->below(3); turns > 0; --turns) face = {face.y, face.z, face.x};
    return face;
  }

  void add_part() {
    const Mesh part = random_part(*random_);
    const glm::dvec3 centre = offset(1);
    const double noise = random_->pick(std::array{0.05, 0.2, 1.0});
    const auto first = static_cast<unsigned>(points_.size());
    for (std::size_t vertex = 0; vertex < part.vertex_count(); ++vertex) {
      add_point(centre + part.position(vertex) + offset(noise));
    }
    for (const Triangle face : part.triangles) faces_.push_back(face + first);
  }

  void raise_peak() {
    Triangle& face = any_face();
    const Triangle base = face;
    face.z = add_point((points_[base.x] + points_[base.y] + points_[base.z]) / 3.0 + offset(0.3));
    faces_.insert(faces_.end(), {{base.y, base.z, face.z}, {base.z, base.x, face.z}});
  }

  void make_hole() {
    if (faces_.size() > 1) faces_.erase(faces_.begin() + random_->below(faces_.size()));
  }

  void add_fin() {
    const Triangle face = any_face();
    faces_.emplace_back(face.x, face.y, add_point(points_[face.x] + offset(1)));
  }

  // The vertex between its two edges may then follow them, as it would a crease.
  void add_wall() {
    const Triangle face = any_face();
    const unsigned top = add_point(points_[face.y] + offset(1));
    faces_.insert(faces_.end(), {{face.x, face.y, top}, {face.y, face.z, top}});
  }

  void pinch() {
    const Triangle kept = any_face();
    const unsigned gone = any_face().x;
    if (gone == kept.y || gone == kept.z) return;
    std::vector<unsigned> names = counting(points_.size());
    names[gone] = kept.x;
    for (Triangle& face : faces_) face = renamed(face, names);
  }

  void shorten_edge() {
    const Triangle face = any_face();
    if (faces_.size() > 6) points_[face.x] = points_[face.y];
  }

  void repeat_face() {
    const Triangle face = any_face();
    faces_.push_back(random_->one_in(2) ? face : reversed(face));
  }

  void add_collapsed_face() {
    const Triangle face = any_face();
    faces_.emplace_back(face.x, face.x, random_->one_in(2) ? face.x : face.y);
  }

  void flip_face() {
    Triangle& face = any_face();
    face = reversed(face);
  }

  // A run of faces gets its own copies of the vertices.
  void cut_seam() {
    const std::size_t first = random_->below(faces_.size());
    const std::size_t count = 1 + random_->below(faces_.size() - first);
    std::map<unsigned, unsigned> copies;
    for (Triangle& face : std::span(faces_).subspan(first, count)) {
      for (int corner = 0; corner < 3; ++corner) {
        if (!copies.contains(face[corner])) copies[face[corner]] = add_point(points_[face[corner]]);
        face[corner] = copies[face[corner]];
      }
    }
  }

  // Makes a soup of the faces, and returns its points.
  std::vector<glm::dvec3> as_own_points() {
    std::vector<glm::dvec3> points;
    for (Triangle& face : faces_) {
      points.insert(points.end(), {points_[face.x], points_[face.y], points_[face.z]});
      face = Triangle(0, 1, 2) + static_cast<unsigned>(points.size() - 3);
    }
    return points;
  }

  void add_unused_vertex() { add_point(offset(100)); }

  void shuffle() {
    std::vector<unsigned> names = counting(points_.size());
    random_->shuffle(names);
    const std::vector<glm::dvec3> before = points_;
    for (std::size_t at = 0; at < names.size(); ++at) points_[names[at]] = before[at];
    for (Triangle& face : faces_) face = renamed(face, names);
    random_->shuffle(faces_);
  }

  Random* random_;
  std::vector<glm::dvec3> points_;
  std::vector<Triangle> faces_;
};

}  // namespace

Mesh dirty_mesh(Random& random) {
  const double scale = std::pow(10, random.between(-3, 3));
  Mesh mesh = Soiler(random).make();
  while (total_area(mesh) == 0) mesh = Soiler(random).make();
  mesh = moved(mesh, [&](glm::dvec3 point) { return scale * point; });
  return random.one_in(3) ? mesh : in_float(mesh);
}

}  // namespace rill::test
