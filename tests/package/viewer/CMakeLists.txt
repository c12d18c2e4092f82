cmake_minimum_required(VERSION 4.4)
project(app CXX)
find_package(rill REQUIRED COMPONENTS viewer)

add_executable(app main.cpp)
target_link_libraries(app PRIVATE rill::viewer)
