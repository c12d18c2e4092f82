#pragma once

// A port holds one argument in a form that can be copied to the GPU, and turns it into the value of
// the kernel's parameter at each invocation.

#include <rill/streams/gather.hpp>
#include <rill/streams/mapping.hpp>
#include <rill/streams/push.hpp>
#include <rill/streams/scatter.hpp>
#include <rill/streams/tile.hpp>

namespace rill::detail {

/// One invocation.
template <Access How, Pass Which = Pass::writing>
struct Visit {
  static constexpr Access access = How;
  static constexpr Pass pass = Which;

  Index index;
  std::int64_t step = 0;
  Cursor* cursors = nullptr;
  void* scratch = nullptr;
  int lane = 0;
};

struct Port {
  /// Zero if it reads or writes nothing in step with the invocations.
  static constexpr std::size_t element_bytes = 0;
  /// Whether a kernel with only such ports is likely to be bound by memory.
  static constexpr bool is_light = true;
  static constexpr bool writes = false;
  static constexpr bool scatters = false;

  static bool allows_plane() { return true; }
  void seek(const Index& /*first*/, std::int64_t /*count*/, std::vector<std::byte>& /*spare*/) {}
};

struct IndexPort : Port {
  RILL_KERNEL Index get(const auto& visit) const { return visit.index; }
};

template <int Lanes, class Scratch>
struct TilePort : Port {
  RILL_KERNEL Tile<Lanes, Scratch> get(const auto& visit) const {
    return {*static_cast<Scratch*>(visit.scratch), visit.lane};
  }
};

template <class T, bool IsLight = (sizeof(T) <= 64)>
struct ConstantPort : Port {
  static constexpr bool is_light = IsLight;
  T value;

  RILL_KERNEL const T& get(const auto& /*visit*/) const { return value; }
};

template <class T>
struct ElementPort : Port {
  static constexpr std::size_t element_bytes = sizeof(T);

  T* data;
  Mapping mapping;
  T* row = nullptr;

  ElementPort(const Region& region, const Shape& over)
      : data(reinterpret_cast<T*>(region.data)), mapping(region, over) {}

  bool allows_plane() const { return mapping.allows_plane(); }

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): Port has only the default
  void seek(const Index& first, std::int64_t count, std::vector<std::byte>& spare) {
    row = data + mapping.offset(first);
    if constexpr (std::is_const_v<T>) {
      if (mapping.stretches_rows()) row = resampled(first, count, spare);
    }
  }

  template <class AnyVisit>
  RILL_KERNEL T& element(const AnyVisit& visit) const {
    if constexpr (AnyVisit::access == Access::row)
      return row[visit.step];
    else
      return data[mapping.template offset<AnyVisit::access>(visit.index)];
  }

 private:
  [[gnu::noinline]] T* resampled(const Index& first, std::int64_t count,
                                 std::vector<std::byte>& spare) const {
    std::size_t room = count * sizeof(T) + alignof(T);
    spare.resize(std::max(room, spare.size()));
    void* start = spare.data();
    auto* values = static_cast<std::remove_const_t<T>*>(std::align(alignof(T), 1, start, room));
    mapping.resample(data, first, count, values);
    return values;
  }
};

template <class T>
struct InputPort : ElementPort<const T> {
  using ElementPort<const T>::ElementPort;
  RILL_KERNEL T get(const auto& visit) const { return this->element(visit); }
};

template <class T>
struct OutputPort : ElementPort<T> {
  using ElementPort<T>::ElementPort;
  static constexpr bool writes = true;

  struct Discarded {
    T value;
    RILL_KERNEL operator T&() { return value; }
  };

  template <class AnyVisit>
  RILL_KERNEL decltype(auto) get(const AnyVisit& visit) const {
    if constexpr (AnyVisit::pass == Pass::counting)
      return Discarded{this->element(visit)};
    else
      return this->element(visit);
  }
};

template <class Generator>
struct GeneratedPort : Port {
  Generator generator;
  Mapping mapping;

  bool allows_plane() const { return mapping.allows_plane(); }

  template <class AnyVisit>
  RILL_KERNEL auto get(const AnyVisit& visit) const {
    return generator(mapping.template own_index<AnyVisit::access>(visit.index));
  }
};

template <class Inner>
struct IndexedPort : Inner {
  template <class AnyVisit>
  RILL_KERNEL auto get(const AnyVisit& visit) const {
    return Indexed<decltype(Inner::get(visit))>{
        Inner::get(visit), this->mapping.template own_index<AnyVisit::access>(visit.index)};
  }
};

template <class T>
struct ScatterPort : Port {
  static constexpr bool is_light = false;
  static constexpr bool scatters = true;
  static constexpr bool writes = true;
  T* data;
  std::int64_t size;

  template <class AnyVisit>
  RILL_KERNEL Scatter<T> get(const AnyVisit& /*visit*/) const {
    return {data, size, AnyVisit::pass != Pass::counting};
  }
};

template <class T, int Max, std::size_t Number>
struct PushPort : Port {
  template <class AnyVisit>
  RILL_KERNEL Push<T, Max> get(const AnyVisit& visit) const {
    return {visit.cursors[Number], AnyVisit::pass};
  }
};

template <std::size_t Position, class Held>
struct PortAt {
  Held port;
};

/// A kernel with its arguments: all that a back end needs to invoke it.
template <class Kernel, class... Ports>
struct Call : Ports... {  // NOLINT(misc-multiple-inheritance): a tuple that kernels can copy
  static constexpr std::size_t parameters = sizeof...(Ports);
  static constexpr bool is_light = (decltype(Ports::port)::is_light && ...);
  static constexpr bool scatters = (decltype(Ports::port)::scatters || ...);
  static constexpr bool only_reads = !(decltype(Ports::port)::writes || ...);
  static constexpr std::size_t widest_element =
      std::max({std::size_t{0}, decltype(Ports::port)::element_bytes...});

  /// Room for each port to resample a row in.
  using Spares = std::array<std::vector<std::byte>, sizeof...(Ports)>;

  Kernel kernel;

  bool allows_plane(const Shape& shape) const {
    return shape.size() == shape.y * shape.x && shape.size() <= INT32_MAX &&
           (Ports::port.allows_plane() && ...);
  }

  /// Prepares for `count` invocations along a row, with Access::row.
  void seek([[maybe_unused]] const Index& first, [[maybe_unused]] std::int64_t count,
            Spares& spares) {
    [[maybe_unused]] auto* spare = spares.data();
    (Ports::port.seek(first, count, *spare++), ...);
  }

  /// Calls `body` with the kernel's arguments.
  template <class AnyVisit, class Body>
  RILL_KERNEL auto with_arguments([[maybe_unused]] const AnyVisit& visit, const Body& body) const {
    return body(Ports::port.get(visit)...);
  }

  RILL_KERNEL auto operator()(const auto& visit) const { return with_arguments(visit, kernel); }
};

}  // namespace rill::detail
