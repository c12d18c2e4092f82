find_package(doctest REQUIRED)

add_executable(rill-tests support/main.cpp support/files.cpp)
target_include_directories(rill-tests PRIVATE .)
target_link_libraries(rill-tests PRIVATE rill::rill doctest::doctest fmt::fmt)

add_subdirectory(models)

add_test(NAME rill-tests COMMAND rill-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
