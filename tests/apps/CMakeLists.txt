find_package(nlohmann_json REQUIRED)
target_link_libraries(rill-tests PRIVATE nlohmann_json::nlohmann_json)
add_dependencies(rill-tests rill-app rill-examples)

set(files command_line_test.cpp examples_test.cpp manual_test.cpp mishaps_test.cpp)
if(RILL_VIEWER)
  list(APPEND files
    chart_test.cpp fractal_command_test.cpp model_view_test.cpp process.cpp shapes_test.cpp
    view_test.cpp viewer_memory_test.cpp viewer_test.cpp window_test.cpp)
  find_package(X11 REQUIRED)
  target_sources(rill-tests PRIVATE x11/desktop.cpp)
  target_link_libraries(rill-tests PRIVATE rill::viewer X11::X11)
endif()
rill_join(app_tests ${files})
target_sources(rill-tests PRIVATE ${app_tests})
