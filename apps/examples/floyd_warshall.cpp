// Finds the shortest paths between all pairs of a graph's vertices: many passes over two streams
// that change places.

#include <rill/streams/run.hpp>

#include <iomanip>
#include <iostream>

/// One-way roads lead from each vertex v to v + 1, of length 2, and to 3 v, of length 3.
RILL_KERNEL void roads(rill::Index at, int vertices, int& distance) {
  distance = 1'000'000;  // no road
  if (at.x == at.y * 3 % vertices) distance = 3;
  if (at.x == (at.y + 1) % vertices) distance = 2;
  if (at.x == at.y) distance = 0;
}

RILL_KERNEL void relax(rill::Index at, int via, rill::Gather<int> known, int& distance) {
  distance = std::min(known(at.y, at.x), known(at.y, via) + known(via, at.x));
}

int main() {
  const int vertices = 11;
  rill::Stream<int> distances(vertices, vertices);  // from the row's vertex to the column's
  rill::Stream<int> shorter(distances.shape());
  rill::run<roads>(vertices, distances);

  for (int via = 0; via < vertices; ++via) {
    rill::run<relax>(via, distances, shorter);
    rill::streamSwap(distances, shorter);
  }

  int count = 0;
  for (const int distance : rill::to_vector(distances)) {
    std::cout << std::setw(3) << distance << (++count % vertices == 0 ? "\n" : "");
  }
}
