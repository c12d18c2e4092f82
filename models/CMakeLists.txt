target_sources(rill PRIVATE
  attribute.cpp file_error.cpp input_file.cpp mesh.cpp output_file.cpp polygon.cpp printable.cpp
  ply/faces.cpp ply/header.cpp ply/read.cpp ply/text_cursor.cpp ply/write.cpp)
