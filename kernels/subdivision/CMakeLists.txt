rill_join(host_code
  animation.cpp inspect.cpp options.cpp room.cpp stream_mesh.cpp subdivide.cpp subdivider.cpp
  adaptive/adaptive.cpp adaptive/lens.cpp attributes/attributes.cpp cage/precision.cpp
  cage/surface.cpp uniform/evaluator.cpp uniform/pieces.cpp uniform/uniform.cpp)
target_sources(rill PRIVATE ${host_code})

rill_join(adaptive
  adaptive/criterion.cpp adaptive/locality.cpp adaptive/refinement.cpp adaptive/repair.cpp
  adaptive/selection.cpp)
rill_join(attributes
  adaptive/limit.cpp adaptive/sites.cpp attributes/columns.cpp attributes/normals.cpp
  attributes/seams.cpp)
rill_join(cage
  cage/clean.cpp cage/creases.cpp cage/edges.cpp cage/geometry.cpp cage/grouping.cpp cage/pick.cpp
  cage/stitch.cpp cage/topology.cpp check.cpp)
rill_join(uniform uniform/lattice.cpp uniform/patches.cpp uniform/welds.cpp)
set(kernel_files ${adaptive} ${attributes} ${cage} ${uniform})
rill_kernel_sources(rill ${kernel_files})
rill_round_alike(${kernel_files})
