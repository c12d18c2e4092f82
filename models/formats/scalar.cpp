#include <rill/models/formats/scalar.hpp>

namespace rill::formats {

Attribute make_attribute(std::string_view name, Scalar type, std::size_t size) {
  return {std::string(name),
          visit_scalar(type, [&]<class T>(T) { return Attribute::Values(Array<T>(size)); })};
}

const char* bytes_of(const Attribute& attribute) {
  return std::visit([](const auto& array) { return reinterpret_cast<const char*>(array.data()); },
                    attribute.values);
}

}  // namespace rill::formats
