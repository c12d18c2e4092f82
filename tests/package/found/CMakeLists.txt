cmake_minimum_required(VERSION 4.4)
project(app CXX)
find_package(rill 0.1 REQUIRED)

# Compiled by the C++ compiler alone, whatever Rill was built with.
add_library(plain SHARED plain.cpp)
target_link_libraries(plain PRIVATE rill::rill)
target_link_options(plain PRIVATE -Wl,--no-undefined)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE plain)

add_library(unmarked OBJECT EXCLUDE_FROM_ALL)
rill_kernel_sources(unmarked host_call.cpp)
target_compile_definitions(unmarked PRIVATE UNMARKED_KERNEL)
target_link_libraries(unmarked PRIVATE rill::rill)
