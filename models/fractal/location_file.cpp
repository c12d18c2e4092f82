#include <rill/models/formats/reading.hpp>
#include <rill/models/formats/words.hpp>
#include <rill/models/fractal/location_file.hpp>
#include <rill/models/fractal/settings.hpp>
#include <rill/models/input_file.hpp>
#include <rill/models/output_file.hpp>
#include <rill/models/pictures/png_decoder.hpp>

namespace rill {
namespace {

// Room for each number with all its places.
constexpr std::size_t largest_location = 16'000'000;
// Where Kalles Fraktaler keeps its own settings.
constexpr const char* location_caption = "Comment";
// The sample stops reading after its five numbers, which do not say what set they are for.
constexpr std::string_view mandelbrot_mark = "mandelbrot";

Location parse_params(std::string_view text) {
  Location location;
  location.is_julia = true;
  std::vector<Decimal> numbers;
  formats::Words words(text, 0, true);
  for (; words.skip_space(), words.remaining() > 0;) {
    if (words.take('#')) {
      if (formats::matches(words.rest_of_line(), mandelbrot_mark)) location.is_julia = false;
    } else {
      const std::string name = fmt::format("number {}", numbers.size() + 1);
      numbers.push_back(fractal::number_in(name, words.word()));
    }
  }
  if (numbers.size() != 5) {
    throw ArgumentError(fmt::format(
        "expected five numbers (the centre's two parts, the width and c's two parts), but found {}",
        numbers.size()));
  }
  location.centre = {numbers[0], numbers[1]};
  location.width = numbers[2];
  location.constant = {numbers[3], numbers[4]};
  return location;
}

LocationFile parse_location(std::string_view bytes, double aspect) {
  if (bytes.starts_with(formats::png_signature)) {
    const Captions captions = captions_in(bytes);
    const auto found = captions.find(location_caption);
    if (found == captions.end()) throw ArgumentError("this picture carries no location");
    return fractal::parse_kfr(found->second, aspect);
  }
  formats::refuse_look_alikes(bytes);
  if (bytes.find('\0') != formats::nowhere) {
    throw ArgumentError("not a location: neither a PNG nor text in UTF-8");
  }
  const std::string_view text = bytes.substr(formats::text_start(bytes));
  formats::Words words(text, 0);
  words.skip_comments();
  const std::string_view line = words.rest_of_line();
  const std::size_t mark = line.find_first_of(":=[");
  if (mark == formats::nowhere) return {parse_params(text), {}};
  return line[mark] == ':' ? fractal::parse_kfr(text, aspect) : fractal::parse_f3(text, aspect);
}

}  // namespace

LocationFile read_location(const std::filesystem::path& path, glm::ivec2 picture_size,
                           const std::function<void(Location&)>& amend) {
  InputFile file(path);
  // A PNG has its captions near its start.
  const bool is_png = file.first(4) == formats::png_signature;
  const std::string_view bytes = is_png ? file.first(largest_location) : file.all(largest_location);
  try {
    LocationFile read = parse_location(bytes, static_cast<double>(picture_size.x) / picture_size.y);
    if (amend) amend(read.location);
    read.location.check();
    for (std::string& note : read.notes) note.insert(0, path.string() + ": ");
    return read;
  } catch (...) {
    formats::Reading{bytes}.rethrow_for(path);
  }
}

void write_params(const std::filesystem::path& path, const Location& location) {
  OutputFile file(path);
  file.write(fmt::format("{} {} {} {} {}\n", location.centre.re.text(), location.centre.im.text(),
                         location.width.text(), location.constant.re.text(),
                         location.constant.im.text()));
  if (!location.is_julia) file.write(fmt::format("# {}\n", mandelbrot_mark));
  file.commit();
}

Captions captions_for(const Location& location) {
  return {{location_caption, fractal::kfr_text(location)}};
}

}  // namespace rill
