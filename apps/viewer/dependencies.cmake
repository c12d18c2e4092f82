# Finds what rill::viewer links. The installed package reads this file too.

find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(Fontconfig REQUIRED)
find_package(GLEW REQUIRED)
find_package(glfw3 3.3 REQUIRED)
pkg_check_modules(rill_imgui REQUIRED IMPORTED_TARGET imgui)
