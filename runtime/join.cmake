option(RILL_JOIN "Compile related files as one, which takes half the time" ON)

# Sets a variable to the files to compile in place of some sources. Most of a file's time goes on
# its headers, above all under nvcc. The sources' private names must not clash.
function(rill_join variable)
  if(NOT RILL_JOIN)
    set(${variable} ${ARGN} PARENT_SCOPE)
    return()
  endif()
  list(TRANSFORM ARGN REPLACE "^.+$"
    "#include \"${CMAKE_CURRENT_SOURCE_DIR}/\\0\"\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" text)
  set(joined ${CMAKE_CURRENT_BINARY_DIR}/${variable}.cpp)
  # GCC takes an included file for a header, whose private types must not be used in public ones.
  file(CONFIGURE OUTPUT ${joined} @ONLY CONTENT [[
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wsubobject-linkage"
#endif
@text@]])
  set(${variable} ${joined} PARENT_SCOPE)
endfunction()
