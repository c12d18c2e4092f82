cmake_minimum_required(VERSION 4.4)
project(app CXX)
find_package(rill REQUIRED)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE rill::rill)
rill_kernel_sources(app main.cpp)   # compiled for the GPU as well, where there is a CUDA compiler
