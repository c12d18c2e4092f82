cmake_minimum_required(VERSION 3.25)
project(rill VERSION 0.1.0 LANGUAGES CXX)

option(RILL_CUDA "Build the CUDA back end where there is a recent CUDA compiler" ON)
option(RILL_TESTS "Build rill-tests" ${PROJECT_IS_TOP_LEVEL})
option(RILL_BENCHMARKS "Build rill-bench" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(runtime/cuda.cmake)

add_compile_options(
  "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>"
  "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

# Headers sit beside their sources, and these links give them their public names.
set(include_root ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${include_root}/rill)
foreach(path runtime streams models kernels kernels/rill.hpp)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${include_root}/rill/${name} SYMBOLIC)
endforeach()

add_library(rill STATIC)
add_library(rill::rill ALIAS rill)
target_compile_features(rill PUBLIC cxx_std_20)
target_include_directories(rill PUBLIC ${include_root})
target_link_libraries(rill PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb)

add_subdirectory(runtime)
add_subdirectory(streams)
add_subdirectory(models)
add_subdirectory(kernels)
add_subdirectory(apps)

if(RILL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
