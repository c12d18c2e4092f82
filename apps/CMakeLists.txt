find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(rill-app
  rill/command.cpp rill/devices.cpp rill/info.cpp rill/main.cpp rill/progress_bar.cpp
  rill/subdivide.cpp)
set_target_properties(rill-app PROPERTIES OUTPUT_NAME rill)
target_compile_definitions(rill-app PRIVATE RILL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rill-app PRIVATE rill::rill CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)

if(RILL_TESTS OR RILL_BENCHMARKS)
  # The tests' oracles and the benchmark's peers. OpenSubdiv's own CMake package would need OpenGL.
  find_library(RILL_OPENSUBDIV osdCPU REQUIRED)
  find_library(RILL_ASSIMP assimp REQUIRED)
  add_library(rill-opensubdiv STATIC EXCLUDE_FROM_ALL bench/opensubdiv.cpp)
  target_include_directories(rill-opensubdiv PUBLIC .)
  target_link_libraries(rill-opensubdiv PUBLIC rill::rill PRIVATE ${RILL_OPENSUBDIV})
endif()

if(RILL_BENCHMARKS)
  rill_join(bench
    bench/files.cpp bench/main.cpp bench/subdivision.cpp bench/tbb_streams.cpp bench/timing.cpp)
  add_executable(rill-bench ${bench})
  rill_kernel_sources(rill-bench bench/streams.cpp)
  if(RILL_HAS_CUDA)
    rill_kernel_sources(rill-bench bench/thrust_streams.cu)
    target_compile_definitions(rill-bench PRIVATE RILL_HAS_CUDA)
  endif()
  target_compile_definitions(rill-bench PRIVATE RILL_SAMPLES="${PROJECT_SOURCE_DIR}/models/samples")
  target_link_libraries(rill-bench PRIVATE rill-opensubdiv ${RILL_ASSIMP} CLI11::CLI11 fmt::fmt TBB::tbb)
endif()
