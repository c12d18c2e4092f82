target_sources(rill PRIVATE blocks.cpp plan.cpp shape.cpp)
rill_kernel_sources(rill region.cpp)
