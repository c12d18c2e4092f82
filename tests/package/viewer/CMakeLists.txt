cmake_minimum_required(VERSION 3.25)
project(app CXX)
find_package(rill REQUIRED COMPONENTS viewer)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE rill::viewer)
