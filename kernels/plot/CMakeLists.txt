rill_join(plot_kernels draw.cpp functions.cpp lines.cpp points.cpp series.cpp)
rill_kernel_sources(rill ${plot_kernels})
rill_round_alike(${plot_kernels})
