cmake_minimum_required(VERSION 4.4)
project(app CXX)

include(FetchContent)
FetchContent_Declare(rill GIT_REPOSITORY ${RILL_URL} GIT_TAG main)
FetchContent_MakeAvailable(rill)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE rill::rill)
rill_kernel_sources(app main.cpp)
