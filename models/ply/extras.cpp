#include <rill/models/ply/extras.hpp>
#include <rill/models/printable.hpp>

namespace rill::formats::ply {

void Faults::add(const Property& property, std::int64_t record, std::size_t offset) {
  first.try_emplace(&property, Place{record, offset});
}

Extras::Extras(const Element& element) : element_(element) {
  for (const Property& property : element.properties) {
    Target& target = targets_.emplace_back();
    if (property.role == Role::texcoords) {
      texcoord_ = &property;
    } else if (property.role == Role::attribute) {
      attributes_.push_back(make_attribute(property.name, property.type, element.count));
      target = {bytes_of(attributes_.back()), size_of(property.type)};
    } else if (property.is_normal() && element.count > 0) {
      if (normals_.empty()) normals_ = Array<glm::vec3>(element.count);
      const int axis = static_cast<int>(property.role) - static_cast<int>(Role::nx);
      target = {reinterpret_cast<char*>(normals_.data()) + axis * sizeof(float), sizeof(glm::vec3)};
    }
  }
}

void Extras::add(const Faults& faults) {
  for (const auto& [property, place] : faults.first) {
    faults_.add(*property, place.record, place.offset);
    has_bad_colour_ |= is_colour(property->name);
    has_bad_normal_ |= property->is_normal();
  }
}

bool Extras::is_spoilt(const Property& property) const {
  return faults_.first.contains(&property) || (has_bad_normal_ && property.is_normal()) ||
         (has_bad_colour_ && is_colour(property.name)) ||
         (is_distrusted_ && property.role == Role::attribute);
}

Array<glm::vec3> Extras::take_normals() {
  return has_bad_normal_ ? Array<glm::vec3>() : std::move(normals_);
}

void Extras::move_attributes(std::vector<Attribute>& to) {
  auto next = attributes_.begin();
  for (const Property& property : element_.properties) {
    if (property.role != Role::attribute) continue;
    if (!is_spoilt(property)) to.push_back(std::move(*next));
    ++next;
  }
}

void Extras::report(std::vector<std::string>& not_read, std::vector<Problem>& notes) const {
  if (element_.count == 0) return;
  for (const Property& property : element_.properties) {
    if (element_.kind == Element::Kind::other) {
      not_read.push_back("element " + printable(element_.name));
      return;
    }
    if (property.role == Role::none || is_spoilt(property))
      not_read.push_back(printable(fmt::format("{} {}", element_.name, property.name)));
  }

  const auto earliest = std::ranges::min_element(
      faults_.first, {}, [](const auto& fault) { return fault.second.offset; });
  if (earliest == faults_.first.end()) return;
  const auto& [property, place] = *earliest;
  notes.push_back({place.offset, fmt::format("{} {} has a bad value for {}; left that property out",
                                             element_.name, place.record, property->name)});
}

}  // namespace rill::formats::ply
