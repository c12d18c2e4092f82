find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(rill-app
  rill/command.cpp rill/devices.cpp rill/info.cpp rill/main.cpp rill/subdivide.cpp)
set_target_properties(rill-app PROPERTIES OUTPUT_NAME rill)
target_compile_definitions(rill-app PRIVATE RILL_VERSION="${PROJECT_VERSION}")
target_link_libraries(rill-app PRIVATE rill::rill CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
