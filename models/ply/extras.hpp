#pragma once

#include <rill/models/ply/header.hpp>

#include <map>

namespace rill::formats::ply {

/// The first bad value of each property in some records. Blocks keep their own, since one that was
/// read from a wrong guess must leave no trace.
struct Faults {
  struct Place {
    std::int64_t record;
    std::size_t offset;
  };

  std::map<const Property*, Place> first;

  void add(const Property& property, std::int64_t record, std::size_t offset);
};

/// What an element holds besides positions and corners. A mesh is of use without these, so a bad
/// value costs its property and not the file.
class Extras {
 public:
  explicit Extras(const Element& element);

  const Property* texcoord() const { return texcoord_; }
  bool has_attributes() const { return !attributes_.empty(); }

  /// Takes a value of an attribute or a normal. Threads may read different records at once.
  template <class Cursor>
  void read(Cursor& cursor, std::int64_t record, const Property& property, Faults& faults) {
    const auto [start, stride] = targets_[&property - element_.properties.data()];
    char* const target = start + record * stride;
    const bool is_good = property.role == Role::attribute
                             ? cursor.copy(property.type, target)
                             : cursor.single(property.type, *reinterpret_cast<float*>(target));
    if (!is_good) faults.add(property, record, cursor.offset());
  }

  /// Blocks must come in order.
  void add(const Faults& faults);

  /// For when the header does not describe the records, so any value may be another's.
  void distrust_attributes() { is_distrusted_ = true; }

  /// Whether it has a bad value, or is part of a colour or a normal that has.
  bool is_spoilt(const Property& property) const;

  Array<glm::vec3> take_normals();
  void move_attributes(std::vector<Attribute>& to);

  /// Names what the mesh lacks, and says where the first bad value is.
  void report(std::vector<std::string>& not_read, std::vector<Problem>& notes) const;

 private:
  struct Target {
    char* start = nullptr;
    std::size_t stride = 0;
  };

  const Element& element_;
  const Property* texcoord_ = nullptr;
  std::vector<Target> targets_;  // for each property
  std::vector<Attribute> attributes_;
  Array<glm::vec3> normals_;
  Faults faults_;
  bool has_bad_colour_ = false;
  bool has_bad_normal_ = false;
  bool is_distrusted_ = false;
};

}  // namespace rill::formats::ply
