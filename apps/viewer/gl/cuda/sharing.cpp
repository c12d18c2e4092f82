#include <rill/runtime/cuda.hpp>
#include <rill/runtime/error.hpp>
#include <rill/viewer/gl/sharing.hpp>

#include <cuda_gl_interop.h>

namespace rill::viewer::gl {
namespace {

/// Makes a CUDA call with the context's GPU current.
void call_cuda(const Context& context, std::string_view name, const auto& call) {
  const rill::detail::Operation operation(context.device(), name);
  rill::detail::check_cuda(call(), name);
}

}  // namespace

std::optional<int> gpu_of(const Context& context) {
  if (context.backend() != Backend::cuda) return std::nullopt;
  int gpu = 0;
  call_cuda(context, "asking for the GPU", [&] { return cudaGetDevice(&gpu); });
  return gpu;
}

Resource register_buffer(const Context& context, unsigned buffer) {
  Resource resource = nullptr;
  // Not "write discard": a kernel's output holds its old value on entry.
  call_cuda(context, "registering a GL buffer", [&] {
    return cudaGraphicsGLRegisterBuffer(&resource, buffer, cudaGraphicsRegisterFlagsNone);
  });
  return resource;
}

void unregister_buffer(const Context& context, Resource resource, bool is_mapped) noexcept {
  try {
    if (is_mapped) unmap_resources(context, {&resource, 1});
    context.wait();
    call_cuda(context, "unregistering a GL buffer",
              [&] { return cudaGraphicsUnregisterResource(resource); });
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): after a fault, every call fails
  }
}

void map_resources(const Context& context, std::span<Resource> resources) {
  call_cuda(context, "mapping GL buffers", [&] {
    return cudaGraphicsMapResources(static_cast<int>(resources.size()), resources.data(),
                                    context.queue());
  });
}

void* mapped_address(const Context& context, Resource resource) {
  void* address = nullptr;
  std::size_t bytes = 0;
  call_cuda(context, "mapping GL buffers",
            [&] { return cudaGraphicsResourceGetMappedPointer(&address, &bytes, resource); });
  return address;
}

void unmap_resources(const Context& context, std::span<Resource> resources) {
  call_cuda(context, "unmapping GL buffers", [&] {
    return cudaGraphicsUnmapResources(static_cast<int>(resources.size()), resources.data(),
                                      context.queue());
  });
}

}  // namespace rill::viewer::gl
