# Finds a CUDA compiler that is recent enough, sets RILL_HAS_CUDA, and defines rill_kernel_sources.

set(RILL_HAS_CUDA OFF CACHE INTERNAL "Whether the CUDA back end is built")
if(RILL_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    find_package(CUDAToolkit)
  endif()

  # CUDA 12.9 is the first with CCCL 2.8, whose algorithms take 64-bit counts.
  if(NOT CUDAToolkit_FOUND)
    message(NOTICE "Rill: found no CUDA compiler, so this build is for the CPU alone")
  elseif(CUDAToolkit_VERSION VERSION_LESS 12.9)
    message(NOTICE "Rill: CUDA ${CUDAToolkit_VERSION} is older than 12.9, so this build is for the CPU alone")
  else()
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
      execute_process(COMMAND nvidia-smi --list-gpus RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
      if(no_gpu)
        set(CMAKE_CUDA_ARCHITECTURES 90-real 75-virtual CACHE STRING "GPUs to compile for")
      else()
        set(CMAKE_CUDA_ARCHITECTURES native CACHE STRING "GPUs to compile for")
      endif()
    endif()
    enable_language(CUDA)
    set(RILL_HAS_CUDA ON CACHE INTERNAL "Whether the CUDA back end is built")
  endif()
endif()

# Adds source files that run kernels to a target. With CUDA they are compiled for both back ends.
function(rill_kernel_sources target)
  target_sources(${target} PRIVATE ${ARGN})
  if(RILL_HAS_CUDA)
    set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES LANGUAGE CUDA)
    # Without the first two flags, a kernel that calls an unmarked function is silently empty on the
    # GPU. The silenced remarks are about GLM's defaulted constructors and pragmas meant for GCC.
    # The standard is named here because CMake 3.25.1 does not know that nvcc has it.
    set_property(SOURCE ${ARGN} TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS
      --expt-relaxed-constexpr --Werror=cross-execution-space-call --extended-lambda
      --diag-suppress=20012,1675 -std=c++20)
  endif()
endfunction()
