rill_join(runtime
  context.cpp cpu_device.cpp error.cpp host_pool.cpp instruction_set.cpp parallel.cpp tally.cpp)
target_sources(rill PRIVATE ${runtime})

if(RILL_HAS_CUDA)
  target_sources(rill PRIVATE cuda_device.cpp)
  target_link_libraries(rill PUBLIC CUDA::cudart_static PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(rill PRIVATE no_cuda.cpp)
endif()
