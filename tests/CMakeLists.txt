find_package(doctest REQUIRED)

add_executable(rill-tests support/backends.cpp support/files.cpp support/main.cpp
  support/seeds.cpp)
target_include_directories(rill-tests PRIVATE .)
target_link_libraries(rill-tests PRIVATE rill::rill doctest::doctest fmt::fmt)
# Joined files see one another's private names, which Clang takes for shadowing. It also objects to
# doctest's __COUNTER__ and <ciso646>.
target_compile_options(rill-tests PRIVATE
  "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-shadow;-Wno-c2y-extensions;-Wno-cpp>")

rill_join(runtime_tests runtime/poison_test.cpp runtime/runtime_test.cpp)
target_sources(rill-tests PRIVATE ${runtime_tests})
add_subdirectory(streams)
add_subdirectory(models)
add_subdirectory(kernels)
add_subdirectory(apps)
add_subdirectory(compile_errors)
add_subdirectory(fuzz)

add_test(NAME rill-tests COMMAND rill-tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
