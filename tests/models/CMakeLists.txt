rill_join(model_tests
  assimp_test.cpp attribute_test.cpp csv_test.cpp ifs_file_test.cpp linked_files_test.cpp
  location_test.cpp mesh_file_test.cpp obj_test.cpp output_file_test.cpp picture_test.cpp
  ply_attributes_test.cpp ply_cases_test.cpp ply_corpus_test.cpp ply_errors_test.cpp
  ply_read_test.cpp ply_write_test.cpp polygon_test.cpp printable_test.cpp round_trip_test.cpp
  samples_test.cpp stl_off_test.cpp)
target_sources(rill-tests PRIVATE ${model_tests})

# An independent reader of what we write.
target_link_libraries(rill-tests PRIVATE ${RILL_ASSIMP})
