# Builds `target` in `build`. Fails unless that gives one error, in a report that has all `patterns`.

set(ENV{LC_ALL} C)
execute_process(COMMAND ${CMAKE_COMMAND} --build ${build} --target ${target}
  OUTPUT_VARIABLE report ERROR_VARIABLE report)

string(REGEX MATCHALL ": error[: ]" errors "${report}")
list(LENGTH errors count)
if(NOT count EQUAL 1)
  message(FATAL_ERROR "${count} errors instead of one:\n${report}")
endif()

foreach(pattern IN LISTS patterns)
  if(NOT report MATCHES "${pattern}")
    message(FATAL_ERROR "nothing matches '${pattern}' in:\n${report}")
  endif()
endforeach()
