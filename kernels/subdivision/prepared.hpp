#pragma once

#include <rill/kernels/subdivision/attributes/attributes.hpp>
#include <rill/kernels/subdivision/uniform/lattice.hpp>

namespace rill::subdivision {

/// All of a mesh that does not depend on how it is refined, in the context that was current.
struct Prepared {
  Prepared(const Mesh& mesh, SubdivideOptions given)
      : options(std::move(given)),
        surface(make_surface(mesh, options)),
        attributes(mesh, surface, options),
        lattice(attributes.seams()) {}
  Prepared(const Prepared&) = delete;
  Prepared& operator=(const Prepared&) = delete;
  ~Prepared() = default;

  Context context = Context::current();
  SubdivideOptions options;
  Surface surface;
  Attributes attributes;
  Lattice lattice;  ///< at level 0
};

}  // namespace rill::subdivision
