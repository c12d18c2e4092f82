#pragma once

#include "support/files.hpp"

#include <map>
#include <sstream>
#include <string>
#include <vector>

namespace rill::test {

/// What is known about one file of the third-party data: column name to text.
using IndexRow = std::map<std::string, std::string>;

/// The rows of ply/INDEX.tsv. Needs `has_data()`.
inline std::vector<IndexRow> read_ply_index() {
  std::istringstream table(read_bytes(data_file("ply/INDEX.tsv")));
  std::string heading;
  std::getline(table, heading);

  std::vector<IndexRow> rows;
  for (std::string line; std::getline(table, line);) {
    IndexRow& row = rows.emplace_back();
    std::istringstream names(heading);
    std::istringstream cells(line);
    for (std::string name; std::getline(names, name, '\t');) std::getline(cells, row[name], '\t');
  }
  return rows;
}

/// The file that a row describes.
inline std::filesystem::path file_of(const IndexRow& row) {
  return data_file("ply") / row.at("file");
}

}  // namespace rill::test
