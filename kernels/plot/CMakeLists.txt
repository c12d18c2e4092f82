rill_join(plot_kernels draw.cpp functions.cpp lines.cpp points.cpp series.cpp)
rill_kernel_sources(rill ${plot_kernels})

# Without fused multiply-add every back end rounds alike, and so inks the same pixels.
set_property(SOURCE ${plot_kernels} TARGET_DIRECTORY rill APPEND PROPERTY COMPILE_OPTIONS
  "$<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off;-fno-math-errno>"
  "$<$<COMPILE_LANGUAGE:CUDA>:--fmad=false;-Xcompiler=-ffp-contract=off,-fno-math-errno>")
