#pragma once

#include <rill/kernels/fractal/retouch.hpp>
#include <rill/kernels/fractal/sampler.hpp>
#include <rill/models/picture.hpp>

namespace rill {

/// A picture of a fractal that is made a slice at a time, in the context that is current when it
/// starts: first a sample for each pixel, then more for those at edges. How it is sliced changes
/// nothing in the result.
class FractalRender {
 public:
  using Duration = std::chrono::steady_clock::duration;

  /// Keeping the escapes costs 8 bytes a pixel. Throws ArgumentError.
  FractalRender(const Location& location, const FractalOptions& options,
                bool keeps_escapes = false);

  /// Starts afresh on some rows alone, so that a large picture need not fit in memory. Edges are
  /// found within them, so only the inner ones are as in the whole picture.
  void take_rows(fractal::Band band);

  /// Works for about that long, and returns whether the picture is complete. Throws SizeError.
  bool advance(Duration time);
  /// Does the rest in as few launches as it can.
  void finish();

  /// Shows another's picture, moved and scaled to this location, until its own pixels are ready.
  void start_from(const FractalRender& earlier);
  /// With the escapes kept, no first sample is taken again.
  void set_palette(const Palette& palette);

  /// It is empty until some work is done. Pixels that are not ready are black.
  View<const Colour> picture() const;
  View<const Escape> escapes() const { return escapes_; }

  const Context& context() const { return context_; }
  const Location& location() const { return location_; }
  const FractalOptions& options() const { return options_; }
  Precision precision() const { return sampler_.precision(); }
  /// How many each pixel at an edge has so far.
  int samples() const { return samples_; }
  bool is_complete() const { return samples_ == options_.samples; }
  /// From 0 to 1.
  double progress() const;

 private:
  void allocate();
  /// Each takes about so many samples, and returns how many it took.
  std::int64_t work(std::int64_t amount);
  std::int64_t take_first_samples(std::int64_t amount);
  std::int64_t take_more_samples(std::int64_t amount);
  fractal::Samples next_samples() const;

  Context context_ = Context::current();
  Location location_;
  FractalOptions options_;
  bool keeps_escapes_;
  fractal::Sampler sampler_;
  fractal::Band band_;

  Stream<fractal::Pixel> picture_;
  Stream<Escape> escapes_;
  Stream<int> edges_;
  Stream<fractal::ColourSum> sums_;

  int samples_ = 0;
  std::int64_t next_ = 0;  // block of the band, or edge
  std::int64_t slice_ = 0;
  bool has_mixed_palettes_ = false;
};

}  // namespace rill
