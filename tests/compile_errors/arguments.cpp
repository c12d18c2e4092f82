// Each macro adds one mistake. With none, this compiles.

#include <rill/streams/reduce.hpp>

RILL_KERNEL void scale(rill::Index /*at*/, float factor, float x, float& y) { y = factor * x; }

RILL_KERNEL void keep(float x, rill::Push<float> kept) { kept.push(x); }

RILL_KERNEL float product(float a, float b) { return a * b; }

struct Lookup {
  RILL_KERNEL void operator()(int place, rill::Gather<float> table, float& y) const {
    y = table(place);
  }
};

void call([[maybe_unused]] const rill::Stream<float>& x, [[maybe_unused]] rill::Stream<float>& y,
          [[maybe_unused]] const rill::Stream<int>& integers) {
#if defined(TOO_FEW)
  rill::run<scale>(x, y);
#elif defined(TOO_MANY)
  rill::run<scale>(2.0f, x, x, y);
#elif defined(WRONG_ELEMENT)
  rill::run<scale>(2.0f, integers, y);
#elif defined(CONST_OUTPUT)
  rill::run<scale>(2.0f, y, x);
#elif defined(PUSH_TO_VIEW)
  rill::run<keep>(x, y.domain(0, 1));
#elif defined(CONSTANT_AS_GATHER)
  rill::run(Lookup(), integers, 2.0f, y);
#elif defined(WRONG_REDUCED)
  rill::transform_reduce<product>(rill::Sum(), 0.0f, x, integers);
#else
  rill::run<scale>(2.0f, x, y);
  rill::run<keep>(x, y);
  rill::run(Lookup(), integers, x, y);
  rill::transform_reduce<product>(rill::Sum(), 0.0f, x, y);
#endif
}
