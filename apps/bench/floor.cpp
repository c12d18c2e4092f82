#include "floor.hpp"

#include <rill/runtime/vector.hpp>
#include <rill/streams/run.hpp>

namespace rill::bench {

void write_bytes(std::size_t bytes) {
  Stream<PaddedVec3> memory(static_cast<std::int64_t>(bytes / sizeof(PaddedVec3)));
  fill(memory, {1, 2, 3});
}

}  // namespace rill::bench
