#include <rill/kernels/subdivision/cage/pick.hpp>
#include <rill/streams/run.hpp>

namespace rill::subdivision {
namespace {

template <class Value>
RILL_KERNEL void look_up(Id place, Table<Value> table, Value& value) {
  value = table[place];
}

}  // namespace

template <std::size_t Size>
void pick_bytes(const View<const Bytes<Size>>& table, const View<const Id>& places,
                const View<Bytes<Size>>& values) {
  run<look_up<Bytes<Size>>>(places, table, values);
}

template void pick_bytes(const View<const Bytes<1>>&, const View<const Id>&, const View<Bytes<1>>&);
template void pick_bytes(const View<const Bytes<2>>&, const View<const Id>&, const View<Bytes<2>>&);
template void pick_bytes(const View<const Bytes<4>>&, const View<const Id>&, const View<Bytes<4>>&);
template void pick_bytes(const View<const Bytes<8>>&, const View<const Id>&, const View<Bytes<8>>&);
template void pick_bytes(const View<const Bytes<12>>&, const View<const Id>&,
                         const View<Bytes<12>>&);
template void pick_bytes(const View<const Bytes<24>>&, const View<const Id>&,
                         const View<Bytes<24>>&);

}  // namespace rill::subdivision
