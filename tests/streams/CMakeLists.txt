rill_join(stream_tests
  algorithms_test.cpp context_test.cpp inputs_test.cpp push_test.cpp random_shapes_test.cpp
  run_test.cpp stream_test.cpp tile_test.cpp with_subdivision_test.cpp)
rill_kernel_sources(rill-tests ${stream_tests})

# Compiled without nvcc on purpose.
target_sources(rill-tests PRIVATE plain_test.cpp)

if(RILL_HAS_CUDA)
  rill_kernel_sources(rill-tests interop_test.cu)
endif()
