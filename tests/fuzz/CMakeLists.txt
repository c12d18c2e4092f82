# The readers need none of the kernels, which are most of the time to compile.
get_target_property(sources rill SOURCES)
list(FILTER sources INCLUDE REGEX "/(models|runtime)/[^/]+$")
add_executable(rill-fuzz EXCLUDE_FROM_ALL readers.cpp ${sources})
target_compile_options(rill-fuzz PRIVATE -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
target_link_options(rill-fuzz PRIVATE -fsanitize=fuzzer,address,undefined)
target_include_directories(rill-fuzz PRIVATE ${include_root})
target_link_libraries(rill-fuzz PRIVATE $<TARGET_PROPERTY:rill,LINK_LIBRARIES>)
