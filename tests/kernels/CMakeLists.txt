target_sources(rill-tests PRIVATE
  adaptive_test.cpp cases_test.cpp clean_test.cpp compare.cpp meshes.cpp subdivide_test.cpp
  uniform_test.cpp)
target_link_libraries(rill-tests PRIVATE rill-opensubdiv TBB::tbb)
