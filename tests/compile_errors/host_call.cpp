// Each macro takes away one RILL_KERNEL. With none, this compiles.

#include <rill/streams/run.hpp>

#ifndef UNMARKED_HELPER
RILL_KERNEL
#endif
float helper(float x) {
  return x + 1;
}

#ifndef UNMARKED_KERNEL
RILL_KERNEL
#endif
void increment(float& x) {
  x = helper(x);
}

void call(rill::Stream<float>& x) { rill::run<increment>(x); }
