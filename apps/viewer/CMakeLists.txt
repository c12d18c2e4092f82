include(dependencies.cmake)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${include_root}/rill/viewer SYMBOLIC)

rill_join(viewer_core
  buffer.cpp camera.cpp drawable.cpp host_memory.cpp panel.cpp typeface.cpp viewer.cpp)
rill_join(viewer_gl
  gl/canvas.cpp gl/headless.cpp gl/objects.cpp gl/overlay.cpp gl/program.cpp gl/renderer.cpp
  gl/texture.cpp gl/window.cpp)
rill_join(viewer_model model/model.cpp model/model_view.cpp model/shadow.cpp)
rill_join(viewer_plot
  plot/chart.cpp plot/chart_view.cpp plot/lettering.cpp plot/page.cpp plot/plot.cpp
  plot/ticks.cpp plot/time_ticks.cpp)
add_library(rill-viewer STATIC ${viewer_core} ${viewer_gl} ${viewer_model} ${viewer_plot}
  $<IF:$<BOOL:${RILL_HAS_CUDA}>,gl/cuda/sharing.cpp,gl/no_sharing.cpp>)
rill_kernel_sources(rill-viewer model/kernels.cpp)
add_library(rill::viewer ALIAS rill-viewer)
set_target_properties(rill-viewer PROPERTIES
  EXPORT_NAME viewer POSITION_INDEPENDENT_CODE ON SYSTEM OFF EXPORT_NO_SYSTEM ON)
target_compile_definitions(rill-viewer PRIVATE EGL_NO_X11)
target_link_libraries(rill-viewer PUBLIC rill::rill
  PRIVATE fmt::fmt Fontconfig::Fontconfig PkgConfig::rill_imgui glfw GLEW::GLEW OpenGL::OpenGL
    OpenGL::EGL ${CMAKE_DL_LIBS})
