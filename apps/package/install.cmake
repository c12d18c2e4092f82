# What `cmake --install` and `cpack` lay out. Every path is relative to the prefix.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rill)
set(private_folder ${CMAKE_INSTALL_LIBDIR}/rill)
# Not include/ itself, which under /usr or /usr/local would make them system headers.
set(header_folder ${CMAKE_INSTALL_INCLUDEDIR}/rill-${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

install(TARGETS rill EXPORT rill-targets INCLUDES DESTINATION ${header_folder})
install(DIRECTORY runtime streams models kernels DESTINATION ${header_folder}/rill
  FILES_MATCHING PATTERN *.hpp PATTERN rill.hpp EXCLUDE PATTERN samples EXCLUDE)
install(FILES kernels/rill.hpp DESTINATION ${header_folder}/rill)

if(RILL_HAS_CUDA)
  # For projects on a machine with no CUDA Toolkit.
  get_target_property(cuda_runtime CUDA::cudart_static IMPORTED_LOCATION)
  file(REAL_PATH ${cuda_runtime} cuda_runtime)
  install(FILES ${cuda_runtime} DESTINATION ${private_folder} RENAME libcudart_static.a)
  set(cuda_version ${CUDAToolkit_VERSION_MAJOR}.${CUDAToolkit_VERSION_MINOR})
else()
  set(cuda_version "")
endif()

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/rill-config.cmake.in
  package/rill-config.cmake INSTALL_DESTINATION ${config_folder} PATH_VARS private_folder
  NO_SET_AND_CHECK_MACRO)
write_basic_package_version_file(package/rill-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT rill-targets NAMESPACE rill:: DESTINATION ${config_folder})
install(FILES runtime/cuda.cmake models/dependencies.cmake
  ${PROJECT_BINARY_DIR}/package/rill-config.cmake
  ${PROJECT_BINARY_DIR}/package/rill-config-version.cmake DESTINATION ${config_folder})

if(RILL_VIEWER)
  install(TARGETS rill-viewer EXPORT rill-viewer-targets)
  install(EXPORT rill-viewer-targets NAMESPACE rill:: DESTINATION ${config_folder})
  install(DIRECTORY apps/viewer DESTINATION ${header_folder}/rill
    FILES_MATCHING PATTERN *.hpp PATTERN gl EXCLUDE)
  install(FILES apps/viewer/dependencies.cmake DESTINATION ${config_folder}
    RENAME rill-viewer-dependencies.cmake)
endif()

if(RILL_PROGRAMS)
  install(TARGETS rill-app)
  if(RILL_VIEWER)
    install(TARGETS rill-visual)
  endif()
  install(DIRECTORY models/samples DESTINATION ${CMAKE_INSTALL_DATADIR}/rill)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
  install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_CONTACT "Rill's maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "A C++ library in which a kernel is a plain function over typed
streams, its CMake package, and the rill program.")
  set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
  set(CPACK_PACKAGE_FILE_NAME rill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  # dpkg-shlibdeps adds what the program needs to what the library's users need.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libfmt-dev, libglm-dev, libtbb-dev, libpng-dev, libstb-dev, \
libjpeg-dev, libmpfr-dev, libtomlplusplus-dev, libcsv-dev, pkgconf")
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake (>= 4.4), g++ (>= 4:16)")
  if(RILL_VIEWER)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-dejavu-core")
    string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS
      ", libglfw3-dev, libglew-dev, libegl-dev, libopengl-dev, libimgui-dev, libfontconfig-dev")
  endif()
  include(CPack)
endif()
