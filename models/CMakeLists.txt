target_sources(rill PRIVATE
  attribute.cpp file_error.cpp input_file.cpp mesh.cpp output_file.cpp polygon.cpp printable.cpp
  read_mesh.cpp write_mesh.cpp
  formats/colours.cpp formats/columns.cpp formats/encoder.cpp formats/endings.cpp formats/faces.cpp
  formats/labels.cpp formats/lines.cpp formats/read_off.cpp formats/read_stl.cpp
  formats/record_writer.cpp formats/scalar.cpp formats/words.cpp formats/write_off.cpp
  formats/write_soup.cpp
  obj/read.cpp obj/survey.cpp obj/write.cpp
  ply/extras.cpp ply/header.cpp ply/read.cpp ply/text_cursor.cpp ply/write.cpp)
