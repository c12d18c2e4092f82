add_custom_target(rill-examples)

foreach(example saxpy black_scholes image_filter conjugate_gradient floyd_warshall haar_wavelet
    prime_factors subdivide_mesh)
  string(REPLACE _ - program rill-${example})
  add_executable(${program} ${example}.cpp)
  target_link_libraries(${program} PRIVATE rill::rill)
  add_dependencies(rill-examples ${program})
  # That one runs no kernel of its own.
  if(NOT example STREQUAL subdivide_mesh)
    rill_kernel_sources(${program} ${example}.cpp)
  endif()
endforeach()

if(RILL_VIEWER)
  add_executable(rill-wave)
  rill_kernel_sources(rill-wave wave.cpp)
  target_link_libraries(rill-wave PRIVATE rill::viewer)
  add_dependencies(rill-examples rill-wave)
endif()
