add_subdirectory(plot)
add_subdirectory(subdivision)
