target_sources(rill-tests PRIVATE command_line_test.cpp)
find_package(nlohmann_json REQUIRED)
target_link_libraries(rill-tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(rill-tests rill-app)

target_sources(rill-tests PRIVATE examples_test.cpp manual_test.cpp)
add_dependencies(rill-tests rill-examples)

if(RILL_VIEWER)
  find_package(X11 REQUIRED)
  target_sources(rill-tests PRIVATE
    model_view_test.cpp process.cpp view_test.cpp viewer_test.cpp window_test.cpp x11/desktop.cpp)
  target_link_libraries(rill-tests PRIVATE rill::viewer X11::X11)
endif()
