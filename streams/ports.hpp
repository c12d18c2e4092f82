#pragma once

// A port holds one argument in a form that can be copied to the GPU, and turns it into the value of
// the kernel's parameter at each invocation.

#include <rill/streams/gather.hpp>
#include <rill/streams/push.hpp>
#include <rill/streams/scatter.hpp>
#include <rill/streams/tile.hpp>

namespace rill::detail {

/// One invocation. It does not write while a kernel with a Push is being counted.
template <bool Writes>
struct Visit {
  Index index;
  Cursor* cursors = nullptr;
  void* scratch = nullptr;
  int lane = 0;
};

struct IndexPort {
  template <bool Writes>
  RILL_KERNEL Index get(const Visit<Writes>& visit) const {
    return visit.index;
  }
};

template <int Lanes, class Scratch>
struct TilePort {
  RILL_KERNEL Tile<Lanes, Scratch> get(const Visit<true>& visit) const {
    return {*static_cast<Scratch*>(visit.scratch), visit.lane};
  }
};

template <class T>
struct ConstantPort {
  T value;

  template <bool Writes>
  RILL_KERNEL const T& get(const Visit<Writes>& /*visit*/) const {
    return value;
  }
};

template <class T>
struct InputPort {
  const T* data;

  template <bool Writes>
  RILL_KERNEL T get(const Visit<Writes>& visit) const {
    return data[visit.index.linear];
  }
};

template <class T>
struct OutputPort {
  struct Discarded {
    T value;
    RILL_KERNEL operator T&() { return value; }
  };

  T* data;

  RILL_KERNEL T& get(const Visit<true>& visit) const { return data[visit.index.linear]; }
  RILL_KERNEL Discarded get(const Visit<false>& visit) const { return {data[visit.index.linear]}; }
};

template <class T>
struct ScatterPort {
  T* data;
  std::int64_t size;

  template <bool Writes>
  RILL_KERNEL Scatter<T> get(const Visit<Writes>& /*visit*/) const {
    return {data, size, Writes};
  }
};

template <class T, std::size_t Number>
struct PushPort {
  template <bool Writes>
  RILL_KERNEL Push<T> get(const Visit<Writes>& visit) const {
    return {visit.cursors[Number], Writes};
  }
};

template <std::size_t Position, class Port>
struct PortAt {
  Port port;
};

/// A kernel with its arguments: all that a back end needs to invoke it.
template <class Kernel, class... Ports>
struct Call : Ports... {
  Kernel kernel;

  template <bool Writes>
  RILL_KERNEL auto operator()(const Visit<Writes>& visit) const {
    return kernel(Ports::port.get(visit)...);
  }
};

}  // namespace rill::detail
