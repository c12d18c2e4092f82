#include <rill/kernels/fractal/direct.hpp>
#include <rill/kernels/fractal/double_single.hpp>
#include <rill/kernels/fractal/perturbed.hpp>
#include <rill/kernels/fractal/sampler.hpp>
#include <rill/kernels/fractal/spots.hpp>
#include <rill/streams/run.hpp>

namespace rill::fractal {
namespace {

template <class Method>
RILL_KERNEL void iterate(Index at, Group group, const Method& method, const Spots& all,
                         const Shader& shader, Scatter<Pixel> colours, Scatter<Escape> escapes) {
  const Each<Spot> spots = all.of(group, static_cast<unsigned>(at.linear));
  const auto exits = method(group, spots);
  const auto store = [&](const auto& results, const auto& to) {
    for (const int lane : group.each(group_size)) {
      to.deliver(spots[lane].slot, results[lane], spots[lane].slot >= 0);
    }
  };
  if (shader.is_smooth() || escapes.size() > 0) {
    const Each<Escape> found = with_excess(group, exits, method.limit + 64);
    if (escapes.size() > 0) store(found, escapes);
    if (shader.is_smooth()) {
      store(Each<Pixel>(group, [&](int lane) { return shader.smooth(found[lane]); }), colours);
      return;
    }
  }
  store(Each<Pixel>(
            group,
            [&](int lane) { return shader.classic({static_cast<int>(exits[lane].count), 0}); }),
        colours);
}

/// As in NVIDIA's sample, the origin and the pixel's size are found in doubles and then rounded.
template <class Real>
Direct<Real> direct(const Location& location, glm::ivec2 size, int limit) {
  const Complex<double> centre = in_doubles(location.centre);
  const Complex<double> c = in_doubles(location.constant);
  const double pixel = location.width.to_double() / size.x;
  return {{Real(centre.re + pixel * (0.5 - size.x / 2.0)),
           Real(centre.im + pixel * (0.5 - size.y / 2.0))},
          Real(pixel),
          {Real(c.re), Real(c.im)},
          location.is_julia,
          limit};
}

float top_of(glm::ivec2 size, Band band) { return static_cast<float>(size.y - 1 - band.first); }

/// A step that visits each of so many places once, and spreads every run of visits evenly.
unsigned golden_stride(unsigned count) {
  auto stride = static_cast<unsigned>(count * 0.618034);
  while (std::gcd(stride, count) > 1) ++stride;
  return stride;
}

}  // namespace

Sampler::Sampler(const Location& location, glm::ivec2 size, Precision precision)
    : location_(location), size_(size), precision_(precision) {
  location.check();
  limit_ = location.limit();
  precision_ = precision_for(location, {size, 1, precision});
  if (precision_ == Precision::deep) reference_ = std::make_unique<Reference>(location, size);
}

bool Sampler::prepare(std::chrono::steady_clock::time_point deadline) {
  if (!reference_ || !points_.empty()) return true;
  if (!reference_->extend(deadline)) return false;
  jumps_ = to_stream(std::exchange(reference_->jumps, {}));
  rooms_ = to_stream(std::exchange(reference_->rooms, {}));
  points_ = to_stream(std::exchange(reference_->points, {}));
  return true;
}

template <class... Arguments>
void Sampler::launch(std::int64_t groups, const Arguments&... arguments) const {
  const auto run_with = [&]<class Method>(const Method& method) {
    run<iterate<Method>>(over(groups), method, arguments...);
  };
  switch (precision_) {
    case Precision::in_floats: return run_with(direct<float>(location_, size_, limit_));
    case Precision::in_doubles: return run_with(direct<double>(location_, size_, limit_));
    case Precision::in_double_singles:
      return run_with(direct<DoubleSingle>(location_, size_, limit_));
    default:
      const DecimalPoint& c = location_.is_julia ? location_.constant : location_.centre;
      return run_with(Perturbed{points_,
                                rooms_,
                                jumps_,
                                reference_->zero,
                                reference_->pixel,
                                {0.5 - size_.x / 2.0, 0.5 - size_.y / 2.0},
                                in_doubles(c),
                                location_.is_julia,
                                limit_});
  }
}

int Sampler::blocks(Band band) const {
  return (size_.x + group_columns - 1) / group_columns *
         ((band.count + group_rows - 1) / group_rows);
}

void Sampler::sweep(Band band, int first, int count, const Palette& palette,
                    const View<Pixel>& colours, const View<Escape>& escapes) const {
  const unsigned all = blocks(band);
  const Centres centres{size_.x,
                        band.count,
                        Divisor(blocks({0, 1})),
                        static_cast<unsigned>(first),
                        count < blocks(band) ? golden_stride(all) : 1,
                        all};
  launch(count, Spots{top_of(size_, band), centres}, Shader(palette), colours, escapes);
}

Stream<Pixel> Sampler::resample(Band band, const View<const int>& pixels, Samples samples,
                                const Palette& palette) const {
  Stream<Pixel> colours(pixels.size(), samples.count);
  Stream<Escape> none;
  const Resamples resamples{pixels, Divisor(size_.x), Divisor(samples.count),
                            static_cast<unsigned>(samples.first),
                            static_cast<unsigned>(colours.size() - 1)};
  launch((colours.size() + group_size - 1) / group_size, Spots{top_of(size_, band), {}, resamples},
         Shader(palette), View(colours), View(none));
  return colours;
}

}  // namespace rill::fractal
