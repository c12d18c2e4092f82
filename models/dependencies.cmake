# Finds what the models' files need. The installed package reads this file too.

find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(rill_formats REQUIRED IMPORTED_TARGET GLOBAL mpfr stb tomlplusplus)
