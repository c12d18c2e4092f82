#include <rill/models/grey_picture.hpp>
#include <rill/models/picture.hpp>
#include <rill/models/pictures/samples.hpp>
#include <rill/runtime/parallel.hpp>

namespace rill {
namespace formats {
namespace {

template <class Pixel>
Array<Pixel> converted(const Samples& samples, const auto& convert) {
  Array<Pixel> pixels(samples.pixels());
  detail::parallel_for(std::ssize(pixels), 1 << 18, [&](std::int64_t begin, std::int64_t end) {
    for (std::int64_t pixel = begin; pixel < end; ++pixel)
      pixels[pixel] = static_cast<Pixel>(convert(samples.colour(pixel)));
  });
  return pixels;
}

}  // namespace
}  // namespace formats

GreyPicture read_grey_picture(const std::filesystem::path& path) {
  const formats::Samples samples = formats::read_samples(path);
  const auto grey = [](glm::uvec4 colour) {
    return (299 * colour.r + 587 * colour.g + 114 * colour.b + 500) / 1000;
  };
  if (samples.is_deep())
    return {samples.size, formats::converted<std::uint16_t>(samples, grey), samples.white};
  return {samples.size, formats::converted<std::uint8_t>(samples, grey), samples.white};
}

Picture read_picture(const std::filesystem::path& path) {
  const formats::Samples samples = formats::read_samples(path);
  const unsigned white = samples.white;
  return {samples.size, formats::converted<Colour>(samples, [=](glm::uvec4 colour) {
            return white == 255 ? colour : (255U * colour + white / 2) / white;
          })};
}

}  // namespace rill
