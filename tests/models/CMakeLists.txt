target_sources(rill-tests PRIVATE
  output_file_test.cpp ply_cases_test.cpp ply_corpus_test.cpp ply_errors_test.cpp ply_read_test.cpp
  ply_write_test.cpp polygon_test.cpp printable_test.cpp samples_test.cpp)
