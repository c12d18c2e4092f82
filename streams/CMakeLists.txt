target_sources(rill PRIVATE plan.cpp shape.cpp)

if(RILL_HAS_CUDA)
  rill_kernel_sources(rill cuda/scan_blocks.cu)
endif()
