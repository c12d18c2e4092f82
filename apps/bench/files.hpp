#pragma once

#include <rill/models/mesh.hpp>

namespace rill::bench {

/// Times writing a mesh in each format beside a bare `write` of as many bytes, and reading it back
/// beside assimp, and prints a row for each. The files go in the temporary folder (TMPDIR).
void time_files(const Mesh& mesh);

}  // namespace rill::bench
