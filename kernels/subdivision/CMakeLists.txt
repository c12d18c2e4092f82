target_sources(rill PRIVATE inspect.cpp options.cpp room.cpp subdivide.cpp)

set(kernel_files
  adaptive.cpp check.cpp clean.cpp edges.cpp grouping.cpp locality.cpp repair.cpp stitch.cpp
  stream_mesh.cpp topology.cpp uniform.cpp)
rill_kernel_sources(rill ${kernel_files})

# Without fused multiply-add every back end rounds alike, and so splits the same triangles.
set_property(SOURCE ${kernel_files} TARGET_DIRECTORY rill APPEND PROPERTY COMPILE_OPTIONS
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off,-fno-math-errno>")
