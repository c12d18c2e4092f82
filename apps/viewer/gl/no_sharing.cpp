#include <rill/runtime/error.hpp>
#include <rill/viewer/gl/sharing.hpp>

namespace rill::viewer::gl {

std::optional<int> gpu_of(const Context& /*context*/) { return std::nullopt; }

Resource register_buffer(const Context& /*context*/, unsigned /*buffer*/) {
  throw BackendError("Rill was built without CUDA");
}

void unregister_buffer(const Context& /*context*/, Resource /*resource*/,
                       bool /*is_mapped*/) noexcept {}
void map_resources(const Context& /*context*/, std::span<Resource> /*resources*/) {}
void* mapped_address(const Context& /*context*/, Resource /*resource*/) { return nullptr; }
void unmap_resources(const Context& /*context*/, std::span<Resource> /*resources*/) {}

}  // namespace rill::viewer::gl
