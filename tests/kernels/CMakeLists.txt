rill_join(kernel_tests
  adaptive_test.cpp attributes_test.cpp cases_test.cpp clean_test.cpp compare.cpp meshes.cpp
  oracle.cpp sharp_test.cpp subdivide_test.cpp subdivider_test.cpp to_file_test.cpp
  uniform_test.cpp dirty_mesh.cpp dirty_test.cpp plain_clean.cpp)
rill_join(picture_tests
  fractal_oracle.cpp fractal_test.cpp heightfield_test.cpp ifs_test.cpp plot_test.cpp)
target_sources(rill-tests PRIVATE ${kernel_tests} ${picture_tests})
target_link_libraries(rill-tests PRIVATE rill-opensubdiv TBB::tbb PkgConfig::rill_formats)
