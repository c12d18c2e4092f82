# Finds a CUDA compiler that suits, sets RILL_HAS_CUDA, and defines rill_kernel_sources.
#
# The installed package reads this file too. It sets rill_CUDA_VERSION to the version of CUDA that
# the library was built with.

# CUDA 12.9 is the first with CCCL 2.8, whose algorithms take 64-bit counts.
set(_rill_oldest_cuda 12.9)
set(_rill_fallback "this build is for the CPU alone")
if(rill_CUDA_VERSION)
  set(_rill_oldest_cuda ${rill_CUDA_VERSION})
  set(_rill_fallback "this project's own kernels run on the CPU")
endif()

set(RILL_HAS_CUDA OFF CACHE INTERNAL "Whether kernels are compiled for CUDA")
if(RILL_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    find_package(CUDAToolkit)
  endif()

  if(NOT CMAKE_CUDA_COMPILER OR NOT CUDAToolkit_FOUND)
    message(NOTICE "Rill: found no working CUDA compiler, so ${_rill_fallback}")
  elseif(CUDAToolkit_VERSION VERSION_LESS _rill_oldest_cuda)
    message(NOTICE
      "Rill: CUDA ${CUDAToolkit_VERSION} is older than ${_rill_oldest_cuda}, so ${_rill_fallback}")
  elseif(rill_CUDA_VERSION AND NOT rill_CUDA_VERSION MATCHES "^${CUDAToolkit_VERSION_MAJOR}\\.")
    message(NOTICE "Rill: the library was built with CUDA ${rill_CUDA_VERSION}, which cannot be "
      "linked with CUDA ${CUDAToolkit_VERSION}, so ${_rill_fallback}")
  else()
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      execute_process(COMMAND nvidia-smi --list-gpus
        RESULT_VARIABLE _rill_no_gpu OUTPUT_QUIET ERROR_QUIET)
      if(_rill_no_gpu)
        set(CMAKE_CUDA_ARCHITECTURES 90-real 75-virtual CACHE STRING "GPUs to compile for")
      else()
        set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "GPUs to compile for")
      endif()
    endif()
    enable_language(CUDA)
    # nvcc's host compiler may be older than the one that links, and must not hide its libraries.
    list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/gcc/")
    set(RILL_HAS_CUDA ON CACHE INTERNAL "Whether kernels are compiled for CUDA")
  endif()
endif()

# enable_language leaves its rules in variables, which a project that adds Rill as a subdirectory
# does not see. It cannot be called from a function or deferred, so the variables are handed on.
function(_rill_save_cuda_rules)
  get_directory_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^_?CMAKE_.*CUDA")
  set_property(GLOBAL PROPERTY rill_cuda_rules ${names})
  foreach(name IN LISTS names)
    set_property(GLOBAL PROPERTY rill_${name} "${${name}}")
  endforeach()
endfunction()

function(_rill_restore_cuda_rules)
  get_property(names GLOBAL PROPERTY rill_cuda_rules)
  foreach(name IN LISTS names)
    if(NOT DEFINED ${name})
      get_property(value GLOBAL PROPERTY rill_${name})
      set(${name} "${value}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

if(RILL_HAS_CUDA)
  _rill_save_cuda_rules()
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR} CALL _rill_restore_cuda_rules)
endif()

# Adds source files that run kernels to a target. With CUDA they are compiled for both back ends.
function(rill_kernel_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  if(NOT RILL_HAS_CUDA)
    return()
  endif()

  cmake_language(DEFER CALL _rill_restore_cuda_rules)
  get_target_property(architectures ${target} CUDA_ARCHITECTURES)
  if(architectures MATCHES "NOTFOUND$")
    # The target is older than the search for CUDA.
    set_property(TARGET ${target} PROPERTY CUDA_ARCHITECTURES ${CMAKE_CUDA_ARCHITECTURES})
  endif()

  # Not a compile feature, which a folder that has not enabled CUDA cannot ask for.
  get_target_property(standard ${target} CUDA_STANDARD)
  if(NOT standard)
    set_property(TARGET ${target} PROPERTY CUDA_STANDARD 20)
  endif()
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE CUDA)
  # Without the first two flags, a kernel that calls an unmarked function is silently empty on the
  # GPU. The silenced remarks are about GLM's defaulted constructors and pragmas meant for GCC.
  set(flags --expt-relaxed-constexpr --Werror=cross-execution-space-call --extended-lambda
    --diag-suppress=20012,1675)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${flags})
endfunction()
