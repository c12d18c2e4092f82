rill_join(models
  attribute.cpp file_error.cpp input_file.cpp mesh.cpp output_file.cpp polygon.cpp printable.cpp
  read_mesh.cpp write_mesh.cpp)
rill_join(formats
  formats/colours.cpp formats/columns.cpp formats/encoder.cpp formats/endings.cpp formats/faces.cpp
  formats/labels.cpp formats/lines.cpp formats/read_off.cpp formats/read_stl.cpp
  formats/record_writer.cpp formats/scalar.cpp formats/words.cpp formats/write_off.cpp
  formats/write_soup.cpp)
rill_join(obj obj/read.cpp obj/survey.cpp obj/write.cpp)
rill_join(ply ply/extras.cpp ply/header.cpp ply/read.cpp ply/text_cursor.cpp ply/write.cpp)
rill_join(pictures pictures/read.cpp pictures/read_grey.cpp pictures/write.cpp)
rill_join(ifs ifs/built_in.cpp ifs/ifs.cpp ifs/read.cpp)
target_sources(rill PRIVATE ${models} ${formats} ${obj} ${ply} ${pictures} ${ifs})
