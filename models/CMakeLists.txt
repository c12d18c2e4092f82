target_sources(rill PRIVATE
  attribute.cpp file_error.cpp input_file.cpp mesh.cpp output_file.cpp polygon.cpp printable.cpp
  read_mesh.cpp write_mesh.cpp
  formats/columns.cpp formats/encoder.cpp formats/endings.cpp formats/faces.cpp
  formats/record_writer.cpp formats/scalar.cpp formats/words.cpp
  ply/extras.cpp ply/header.cpp ply/read.cpp ply/text_cursor.cpp ply/write.cpp)
