# Unless the compiler fuses multiplications and additions, every back end rounds alike.
function(rill_round_alike)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY rill APPEND PROPERTY COMPILE_OPTIONS
    "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off,-fno-math-errno>")
endfunction()

add_subdirectory(fractal)
add_subdirectory(plot)
add_subdirectory(subdivision)
