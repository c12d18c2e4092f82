#include <rill/kernels/fractal/render.hpp>
#include <rill/runtime/parallel.hpp>

#include <climits>

namespace rill {
namespace {

using Clock = std::chrono::steady_clock;

// Their colours are held until they are blended.
constexpr std::int64_t most_samples_at_once = 1 << 23;

FractalOptions checked(const FractalOptions& options) {
  constexpr int longest = PictureWriter::longest_side;
  const glm::ivec2 size = options.size;
  if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > longest) {
    throw ArgumentError("a fractal's size must be from 1 to " + count_text(longest) + " a side");
  }
  if (options.samples < 1 || options.samples > FractalOptions::most_samples) {
    throw ArgumentError("a pixel takes from 1 to " + count_text(FractalOptions::most_samples) +
                        " samples");
  }
  return options;
}

/// Fewer samples than this would leave processors idle, and so take no less time. On the CPU that
/// is the lesser evil once the orbits may be very long.
std::int64_t least_slice(const Context& context, int limit) {
  if (context.backend() == Backend::cuda) return 1 << 18;
  const std::int64_t each = std::clamp<std::int64_t>((1 << 26) / limit, fractal::group_size, 512);
  return each * detail::thread_count();
}

}  // namespace

FractalRender::FractalRender(const Location& location, const FractalOptions& options,
                             bool keeps_escapes)
    : location_(location),
      options_(checked(options)),
      keeps_escapes_(keeps_escapes),
      sampler_(location, options.size, options.precision),
      band_{0, options.size.y} {}

void FractalRender::take_rows(fractal::Band band) {
  if (band.first < 0 || band.count < 1 || band.count > options_.size.y - band.first) {
    throw ArgumentError("take_rows: the rows are not in the picture");
  }
  band_ = band;
  picture_ = Stream<fractal::Pixel>(Shape(), context_);
  samples_ = 0;
  next_ = 0;
}

void FractalRender::allocate() {
  if (!picture_.empty()) return;
  const Shape shape(band_.count, options_.size.x);
  if (shape.size() > INT_MAX / 2) {
    throw SizeError(count_text(static_cast<double>(shape.size())) +
                    " pixels are too many to hold; save_fractal writes any number");
  }
  if (keeps_escapes_) escapes_ = Stream<Escape>(shape, context_);
  picture_ = Stream<fractal::Pixel>(shape, context_);
}

std::int64_t FractalRender::take_first_samples(std::int64_t amount) {
  const std::int64_t blocks = sampler_.blocks(band_);
  const std::int64_t count = std::min(blocks - next_, amount / fractal::group_size);
  sampler_.sweep(band_, static_cast<int>(next_), static_cast<int>(count), options_.palette,
                 picture_, escapes_);
  next_ += count;
  if (next_ == blocks) {
    if (std::exchange(has_mixed_palettes_, false)) {
      fractal::recolour(escapes_, options_.palette, picture_);
    }
    samples_ = 1;
    next_ = 0;
  }
  return count * fractal::group_size;
}

// Many samples of one pixel keep a group's lanes together; few show the first gain sooner.
fractal::Samples FractalRender::next_samples() const {
  const int count = samples_ == 1 ? 3 : std::min(samples_, fractal::group_size);
  return {samples_, std::min(count, options_.samples - samples_)};
}

std::int64_t FractalRender::take_more_samples(std::int64_t amount) {
  if (samples_ == 1 && next_ == 0) {
    edges_ = fractal::find_edges(picture_);
    sums_ = Stream<fractal::ColourSum>(edges_.size());
  }
  const fractal::Samples samples = next_samples();
  const std::int64_t end =
      std::min(edges_.size(), next_ + std::min(amount, most_samples_at_once) / samples.count);
  const View<const int> pixels = edges_.domain(next_, end);
  fractal::blend(pixels, sampler_.resample(band_, pixels, samples, options_.palette), samples_,
                 sums_.domain(next_, end), picture_);
  next_ = end < edges_.size() ? end : 0;
  if (next_ == 0) samples_ += samples.count;
  return pixels.size() * samples.count;
}

std::int64_t FractalRender::work(std::int64_t amount) {
  return samples_ == 0 ? take_first_samples(amount) : take_more_samples(amount);
}

bool FractalRender::advance(Duration time) {
  const ScopedContext scope(context_);
  const Clock::time_point deadline = Clock::now() + time;
  if (picture_.empty()) {
    allocate();
    fractal::blacken(picture_);
  }
  if (!sampler_.prepare(deadline)) return false;
  while (!is_complete()) {
    const Clock::time_point start = Clock::now();
    const int samples_before = samples_;
    slice_ = std::max(slice_, least_slice(context_, location_.limit()));
    const auto taken = static_cast<double>(work(slice_));
    context_.wait();
    const Clock::time_point end = Clock::now();
    // Each slice is to take half of the time. Edges cost more than the pixels that set the pace.
    const double pace = std::chrono::duration<double>(time) / (end - start + Duration(1)) / 2;
    slice_ = static_cast<std::int64_t>(std::min(taken * pace, 4.0 * static_cast<double>(slice_)));
    if (samples_before == 0 && samples_ == 1) slice_ = 0;
    if (end >= deadline) break;
  }
  return is_complete();
}

void FractalRender::finish() {
  const ScopedContext scope(context_);
  allocate();
  sampler_.prepare(Clock::time_point::max());
  while (!is_complete()) work(std::numeric_limits<std::int64_t>::max());
}

void FractalRender::start_from(const FractalRender& earlier) {
  if (earlier.picture_.empty()) return;
  const ScopedContext scope(context_);
  allocate();
  const Location& from = earlier.location_;
  const Decimal pixels_a_unit = from.width.reciprocal() * earlier.options_.size.x;
  const auto in_pixels = [&](const Decimal& length) {
    return static_cast<float>(std::clamp((length * pixels_a_unit).to_double(), -1e9, 1e9));
  };
  const glm::vec2 offset(in_pixels(location_.centre.re + from.centre.re * -1),
                         in_pixels(from.centre.im + location_.centre.im * -1));
  const float scale = in_pixels(location_.width) / static_cast<float>(options_.size.x);
  Stream<fractal::Pixel> copy(earlier.picture_.shape());
  copy_stream(earlier.picture_, copy);
  fractal::reproject(copy, offset, scale, picture_);
}

void FractalRender::set_palette(const Palette& palette) {
  if (std::exchange(options_.palette, palette) == palette) return;
  if (!keeps_escapes_) {
    samples_ = 0;
    next_ = 0;
  } else if (samples_ == 0) {
    has_mixed_palettes_ = next_ > 0;
  } else {
    fractal::recolour(escapes_, palette, picture_);
    samples_ = 1;
    next_ = 0;
  }
}

View<const Colour> FractalRender::picture() const {
  return {context_, reinterpret_cast<const Colour*>(picture_.data()), picture_.shape(),
          picture_.strides(), picture_.owner()};
}

double FractalRender::progress() const {
  // About one pixel in four is at an edge.
  const auto cost = [](double samples) { return samples < 1 ? samples : (samples + 3) / 4; };
  const std::int64_t steps = samples_ == 0 ? sampler_.blocks(band_) : edges_.size();
  const double share = next_ == 0 ? 0 : static_cast<double>(next_) / static_cast<double>(steps);
  return cost(samples_ + share * (samples_ == 0 ? 1 : next_samples().count)) /
         cost(options_.samples);
}

}  // namespace rill
