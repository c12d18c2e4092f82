#pragma once

#include <rill/kernels/fractal/options.hpp>
#include <rill/kernels/fractal/reference.hpp>
#include <rill/kernels/fractal/shading.hpp>
#include <rill/streams/stream.hpp>

namespace rill::fractal {

/// Rows of a picture, counted from its top.
struct Band {
  int first, count;
};

/// Some of the samples of a pixel. Number 0 is at its centre.
struct Samples {
  int first, count;
};

/// Finds the colour at any place in a picture.
class Sampler {
 public:
  /// Throws ArgumentError for a location that fails its check.
  Sampler(const Location& location, glm::ivec2 size, Precision precision);

  Precision precision() const { return precision_; }

  /// Works until it is ready to sample, which it returns, or the time has come.
  bool prepare(std::chrono::steady_clock::time_point deadline);

  /// How many blocks of `group_size` pixels cover a band.
  int blocks(Band band) const;

  /// Samples the centres of the pixels in some blocks of a band, which lie all over it. The outputs
  /// have the band's shape, but `escapes` may be empty.
  void sweep(Band band, int first, int count, const Palette& palette, const View<Pixel>& colours,
             const View<Escape>& escapes) const;

  /// Samples some pixels again, which are numbered within the band. The result has a row for each.
  Stream<Pixel> resample(Band band, const View<const int>& pixels, Samples samples,
                         const Palette& palette) const;

 private:
  template <class... Arguments>
  void launch(std::int64_t groups, const Arguments&... arguments) const;

  Location location_;
  glm::ivec2 size_;
  Precision precision_;
  int limit_;
  std::unique_ptr<Reference> reference_;
  Stream<ReferencePoint> points_;
  Stream<Wide> rooms_;
  Stream<Jump> jumps_;
};

}  // namespace rill::fractal
