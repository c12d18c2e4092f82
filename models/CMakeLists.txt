rill_join(models
  attribute.cpp file_error.cpp input_file.cpp linked_files.cpp mesh.cpp output_file.cpp
  polygon.cpp printable.cpp read_mesh.cpp write_mesh.cpp)
rill_join(formats
  formats/colours.cpp formats/columns.cpp formats/encoder.cpp formats/endings.cpp formats/faces.cpp
  formats/labels.cpp formats/lines.cpp formats/read_off.cpp formats/read_stl.cpp
  formats/reading.cpp formats/record_writer.cpp formats/scalar.cpp formats/words.cpp
  formats/write_off.cpp formats/write_soup.cpp)
rill_join(meshes
  obj/read.cpp obj/survey.cpp obj/write.cpp
  ply/extras.cpp ply/header.cpp ply/read.cpp ply/text_cursor.cpp ply/write.cpp)
rill_join(others
  csv/cells.cpp csv/layout.cpp csv/read.cpp csv/rows.cpp
  fractal/decimal.cpp fractal/location.cpp fractal/location_file.cpp fractal/settings.cpp
  ifs/built_in.cpp ifs/ifs.cpp ifs/read.cpp
  pictures/jpeg_decoder.cpp pictures/png_decoder.cpp pictures/read.cpp pictures/samples.cpp
  pictures/write.cpp)
target_sources(rill PRIVATE ${models} ${formats} ${meshes} ${others})
target_link_libraries(rill PRIVATE rill::csv)
