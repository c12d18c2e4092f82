# Each test builds a file with one mistake, and expects one error whose report matches each pattern.
# The compiler is the one that rill_kernel_sources picks, so the two builds try nvcc and g++.

function(add_mistake file mistake)
  set(target mistake-${mistake})
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${file})
  target_compile_definitions(${target} PRIVATE ${mistake})
  target_link_libraries(${target} PRIVATE rill::rill)
  set_target_properties(${target} PROPERTIES OPTIMIZE_DEPENDENCIES ON EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME ${target} COMMAND ${CMAKE_COMMAND} -Dbuild=${PROJECT_BINARY_DIR} -Dtarget=${target}
    "-Dpatterns=${ARGN}" -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_error.cmake)
  set_tests_properties(${target} PROPERTIES LABELS mistakes RESOURCE_LOCK build)
endfunction()

function(add_wrong_count mistake kernel wanted given)
  add_mistake(arguments.cpp ${mistake} "static assertion failed[^\n]*one argument for each"
    "Kernel ?= ?[a-zA-Z:<& ]*${kernel}" "Wanted ?= ?${wanted}" "Given ?= ?${given}")
endfunction()

function(add_wrong_type mistake kernel position)
  add_mistake(arguments.cpp ${mistake} "static assertion failed[^\n]*does not fit"
    "Kernel ?= ?[a-zA-Z:<& ]*${kernel}" "ArgumentNumber ?= ?${position}")
endfunction()

# The flags stay with the files, for every target in this folder.
add_library(mistakes-left-out OBJECT EXCLUDE_FROM_ALL)
rill_kernel_sources(mistakes-left-out arguments.cpp host_call.cpp)
target_link_libraries(mistakes-left-out PRIVATE rill::rill)

add_wrong_count(TOO_FEW scale 3 2)
add_wrong_count(TOO_MANY scale 3 4)
add_wrong_type(WRONG_ELEMENT scale 2)
add_wrong_type(CONST_OUTPUT scale 3)
add_wrong_type(PUSH_TO_VIEW keep 2)
add_wrong_type(CONSTANT_AS_GATHER Lookup 2)
add_wrong_type(WRONG_REDUCED product 2)

if(RILL_HAS_CUDA)
  add_mistake(host_call.cpp UNMARKED_HELPER "calling a __host__ function..helper")
  add_mistake(host_call.cpp UNMARKED_KERNEL "calling a __host__ function..increment")
endif()
