#pragma once

namespace rill::subdivision {

struct Demand {
  double triangles, vertices;
  double most_vertices;  ///< that can be numbered
  double bytes;          ///< beyond what is in use now
  bool is_exact;         ///< as opposed to a forecast
};

/// Throws SizeError, with the sizes, unless the current context can meet the demand.
void require_room(const Demand& demand);

}  // namespace rill::subdivision
