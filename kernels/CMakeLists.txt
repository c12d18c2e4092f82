# Unless the compiler fuses multiplications and additions, every back end rounds alike.
function(rill_round_alike)
  set_property(SOURCE ${ARGN} TARGET_DIRECTORY rill APPEND PROPERTY COMPILE_OPTIONS
    "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off,-fno-math-errno>")
endfunction()

add_subdirectory(fractal)
add_subdirectory(plot)
add_subdirectory(subdivision)

# These two are small, so they share their compilations.
rill_join(shapes_host heightfield/surface.cpp ifs/attractor.cpp ifs/expansion.cpp)
rill_join(shapes heightfield/heightfield.cpp ifs/chaos_game.cpp ifs/pieces.cpp)
target_sources(rill PRIVATE ${shapes_host})
rill_kernel_sources(rill ${shapes})
rill_round_alike(${shapes_host} ${shapes})
