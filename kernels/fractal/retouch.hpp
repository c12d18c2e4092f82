#pragma once

// What is done to a picture besides sampling.

#include <rill/kernels/fractal/shading.hpp>
#include <rill/streams/stream.hpp>

#include <glm/ext/vector_uint4_sized.hpp>

namespace rill::fractal {

/// Of each channel, over a pixel's samples so far.
using ColourSum = glm::u16vec4;

/// The numbers of the pixels that differ visibly from one of the eight round them.
Stream<int> find_edges(const Stream<Pixel>& picture);

/// Adds a row of samples to each of some pixels, which had `earlier` ones, and shows the mean.
void blend(const View<const int>& pixels, const Stream<Pixel>& samples, int earlier,
           const View<ColourSum>& sums, Stream<Pixel>& picture);

void blacken(Stream<Pixel>& picture);
void recolour(const Stream<Escape>& escapes, const Palette& palette, Stream<Pixel>& picture);

/// Fills a picture from another, whose pixel at `offset` lies at its middle. Its own pixels are
/// `scale` times as large.
void reproject(const View<const Pixel>& from, glm::vec2 offset, float scale, Stream<Pixel>& to);

}  // namespace rill::fractal
