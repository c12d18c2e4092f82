#include <rill/streams/run.hpp>
#include <rill/viewer/model/kernels.hpp>

namespace rill::viewer {
namespace {

RILL_KERNEL void mark_colour(bool by_level, Mark mark, Colour& colour) {
  colour = by_level ? level_colour(mark.level) : repair_colour(mark.is_repair);
}

RILL_KERNEL void joined_colour(std::uint8_t red, std::uint8_t green, std::uint8_t blue,
                               Colour& colour) {
  colour = Colour(red, green, blue, 255);
}

RILL_KERNEL void rounded_offset(glm::dvec3 origin, glm::dvec3 position, glm::vec3& offset) {
  offset = glm::vec3(position - origin);
}

}  // namespace

void colour_marks(bool by_level, const Stream<Mark>& marks, const View<Colour>& colours) {
  run<mark_colour>(by_level, marks, colours);
}

void join_channels(std::span<const StreamValues> channels, const View<Colour>& colours) {
  using Bytes = Stream<std::uint8_t>;
  run<joined_colour>(std::get<Bytes>(channels[0]), std::get<Bytes>(channels[1]),
                     std::get<Bytes>(channels[2]), colours);
}

void round_about(glm::dvec3 origin, const Stream<glm::dvec3>& positions,
                 const View<glm::vec3>& offsets) {
  run<rounded_offset>(origin, positions, offsets);
}

}  // namespace rill::viewer
