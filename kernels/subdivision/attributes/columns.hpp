#pragma once

// The kernels that carry an attribute's values. Those that make a result's keep the type that
// `values` already has.

#include <rill/kernels/subdivision/attributes/site.hpp>
#include <rill/kernels/subdivision/cage/surface.hpp>
#include <rill/kernels/subdivision/stream_mesh.hpp>

namespace rill::subdivision {

/// The type that the values of an attribute of type T are blended in.
template <class T>
using BlendOf = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

/// Whether any of the words differs from the one at its place in `firsts`.
bool any_differs(const Stream<std::uint32_t>& words, const Stream<Id>& firsts);

/// The coordinates of points, as up to three attributes of one type. Integers are rounded.
void set_from_axes(const Points& points, std::span<StreamValues* const> axes);

void set_by_picking(const Stream<std::byte>& given, const Stream<Id>& places, StreamValues& values);

/// For each site, the input vertex at its face's nearest corner.
Stream<Id> nearest_input_vertices(const Surface& surface, const Stream<Id>& input_vertices,
                                  const Stream<Site>& sites);

/// The input triangle of each of some faces of a surface.
Stream<Id> input_faces_of(const Surface& surface, const Stream<Id>& faces);

/// Those of the surface's faces, from those of the input triangles.
Stream<Texcoords> cleaned_texcoords(const Surface& surface, const Stream<Texcoords>& given);

}  // namespace rill::subdivision
