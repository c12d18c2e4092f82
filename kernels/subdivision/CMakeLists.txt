target_sources(rill PRIVATE
  animation.cpp inspect.cpp options.cpp room.cpp stream_mesh.cpp subdivide.cpp
  subdivider.cpp
  adaptive/adaptive.cpp adaptive/lens.cpp
  attributes/attributes.cpp
  cage/precision.cpp cage/surface.cpp
  uniform/evaluator.cpp uniform/pieces.cpp uniform/uniform.cpp)

set(kernel_files
  check.cpp
  adaptive/criterion.cpp adaptive/limit.cpp adaptive/locality.cpp adaptive/refinement.cpp
  adaptive/repair.cpp adaptive/selection.cpp adaptive/sites.cpp
  attributes/columns.cpp attributes/normals.cpp attributes/seams.cpp
  cage/clean.cpp cage/creases.cpp cage/edges.cpp cage/grouping.cpp cage/pick.cpp cage/stitch.cpp
  cage/geometry.cpp cage/topology.cpp
  uniform/lattice.cpp uniform/patches.cpp uniform/welds.cpp)
rill_kernel_sources(rill ${kernel_files})

# Without fused multiply-add every back end rounds alike, and so splits the same triangles.
set_property(SOURCE ${kernel_files} TARGET_DIRECTORY rill APPEND PROPERTY COMPILE_OPTIONS
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off,-fno-math-errno>")
