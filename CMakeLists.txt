cmake_minimum_required(VERSION 4.4)
project(rill VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Stream programming for CUDA and the CPU, with Loop subdivision")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Rill needs GCC 16, but ${CMAKE_CXX_COMPILER} is ${CMAKE_CXX_COMPILER_VERSION}. "
    "Put the newer one on the PATH or name it in CXX, and remove ${PROJECT_BINARY_DIR}.")
endif()

option(RILL_CUDA "Build the CUDA back end where there is a recent CUDA compiler" ON)
include(CMakeDependentOption)
option(RILL_PROGRAMS "Build the rill program, and not just the library" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(RILL_TESTS "Build rill-tests and the examples" ON RILL_PROGRAMS OFF)
cmake_dependent_option(RILL_BENCHMARKS "Build rill-bench" ON RILL_PROGRAMS OFF)
option(RILL_VIEWER "Build rill::viewer, which needs OpenGL" ${PROJECT_IS_TOP_LEVEL})
option(RILL_INSTALL "Add rules to install and package Rill" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Debug or RelWithDebInfo" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# Kernel files and public headers keep to C++20, since nvcc 13.0 knows nothing later.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(runtime/cuda.cmake)
include(runtime/join.cmake)

if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
endif()

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
include(models/dependencies.cmake)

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
target_include_directories(rill PUBLIC $<BUILD_INTERFACE:${include_root}>)
target_link_libraries(rill
  PUBLIC glm::glm PRIVATE fmt::fmt TBB::tbb PNG::PNG PkgConfig::rill_formats)

# From a system header, nvcc accepts a kernel that lacks RILL_KERNEL and leaves it empty on the GPU.
set_target_properties(rill PROPERTIES SYSTEM OFF EXPORT_NO_SYSTEM ON)

# So that it can be linked into a shared library, and still inline its own functions.
set_target_properties(rill PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(rill PRIVATE
  $<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=>-fno-semantic-interposition)

# GCC would remark on a change of ABI in its version 4.6.
target_compile_options(rill PRIVATE $<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-psabi>)

add_subdirectory(runtime)
add_subdirectory(streams)
add_subdirectory(models)
add_subdirectory(kernels)

if(RILL_VIEWER)
  add_subdirectory(apps/viewer)
endif()

if(RILL_PROGRAMS)
  add_subdirectory(apps)
endif()

if(RILL_TESTS)
  enable_testing()
  add_subdirectory(apps/examples)
  add_subdirectory(tests)
endif()

if(RILL_INSTALL)
  include(apps/package/install.cmake)
endif()
