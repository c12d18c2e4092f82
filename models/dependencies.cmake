# Finds what the models' files need. The installed package reads this file too.

find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rill_formats REQUIRED IMPORTED_TARGET GLOBAL libjpeg mpfr stb tomlplusplus)

# libcsv has no package file of either kind.
find_library(RILL_LIBCSV csv REQUIRED)
if(NOT TARGET rill::csv)
  add_library(rill::csv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(rill::csv PROPERTIES IMPORTED_LOCATION ${RILL_LIBCSV})
endif()
