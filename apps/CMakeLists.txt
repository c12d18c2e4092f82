find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

rill_join(commands
  rill/command.cpp rill/devices.cpp rill/fractal.cpp rill/heightfield.cpp rill/ifs.cpp rill/info.cpp
  rill/main.cpp rill/progress_bar.cpp rill/scene_file.cpp rill/signals.cpp rill/subdivide.cpp)
rill_join(parsers
  rill/parse/command_line.cpp rill/parse/fractal.cpp rill/parse/heightfield.cpp rill/parse/ifs.cpp
  rill/parse/mesh_commands.cpp rill/parse/options.cpp rill/parse/plot.cpp)
add_library(rill-commands OBJECT ${commands} ${parsers})
target_compile_definitions(rill-commands PRIVATE RILL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rill-commands
  PUBLIC rill::rill fmt::fmt nlohmann_json::nlohmann_json PRIVATE CLI11::CLI11)
# The programs carry their own standard library, since a system's may be older than GCC 16's.
target_link_options(rill-commands INTERFACE -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)

# rill loads no GL library. It hands the commands that draw to rill-visual, which lies beside it.
add_executable(rill-app rill/hand_over.cpp)
set_target_properties(rill-app PROPERTIES OUTPUT_NAME rill)
target_link_libraries(rill-app PRIVATE rill-commands)

if(RILL_VIEWER)
  rill_join(visual
    rill/visual/drawing_facts.cpp rill/visual/explorer.cpp rill/visual/explorer_controls.cpp
    rill/visual/graphics.cpp rill/visual/heightfield.cpp rill/visual/ifs.cpp
    rill/visual/ifs_scene.cpp rill/visual/plot.cpp rill/visual/saver.cpp rill/visual/view.cpp
    rill/visual/view_panel.cpp rill/visual/view_window.cpp)
  add_executable(rill-visual ${visual})
  target_link_libraries(rill-visual PRIVATE rill-commands rill::viewer)
  add_dependencies(rill-app rill-visual)
endif()

if(RILL_TESTS OR RILL_BENCHMARKS)
  # The tests' oracles and the benchmark's peers. OpenSubdiv's own CMake package would need OpenGL.
  find_library(RILL_OPENSUBDIV osdCPU REQUIRED)
  find_library(RILL_ASSIMP assimp REQUIRED)
  add_library(rill-opensubdiv STATIC EXCLUDE_FROM_ALL bench/opensubdiv.cpp)
  target_include_directories(rill-opensubdiv PUBLIC .)
  target_link_libraries(rill-opensubdiv PUBLIC rill::rill PRIVATE ${RILL_OPENSUBDIV})
endif()

if(RILL_BENCHMARKS)
  if(RILL_VIEWER)
    set(drawing bench/plot.cpp bench/viewer.cpp)
  endif()
  rill_join(bench
    bench/commands.cpp bench/files.cpp bench/main.cpp bench/models.cpp bench/results.cpp
    bench/subdivision.cpp bench/tbb_streams.cpp ${drawing})
  add_executable(rill-bench ${bench})
  rill_join(bench_kernels bench/fractal.cpp bench/layouts.cpp bench/shapes.cpp bench/streams.cpp)
  rill_kernel_sources(rill-bench ${bench_kernels})
  if(RILL_HAS_CUDA)
    rill_kernel_sources(rill-bench bench/thrust_streams.cu)
    target_compile_definitions(rill-bench PRIVATE RILL_HAS_CUDA)
  endif()
  target_compile_definitions(rill-bench PRIVATE RILL_SAMPLES="${PROJECT_SOURCE_DIR}/models/samples")
  target_link_libraries(rill-bench PRIVATE
    rill-opensubdiv ${RILL_ASSIMP} CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)
  add_dependencies(rill-bench rill-app)
  if(RILL_VIEWER)
    target_link_libraries(rill-bench PRIVATE rill::viewer)
    target_compile_definitions(rill-bench PRIVATE RILL_HAS_VIEWER)
  endif()
endif()
