#pragma once

// CUDA's view of GL buffers. Without CUDA nothing can be registered.

#include <rill/runtime/context.hpp>

#include <span>

struct cudaGraphicsResource;  // NOLINT(readability-identifier-naming): CUDA's

namespace rill::viewer::gl {

using Resource = cudaGraphicsResource*;

/// CUDA's number for the context's GPU, if it has one.
std::optional<int> gpu_of(const Context& context);

/// The buffer must have its storage. Throws BackendError if CUDA cannot share it.
Resource register_buffer(const Context& context, unsigned buffer);
void unregister_buffer(const Context& context, Resource resource, bool is_mapped) noexcept;

/// Work that is queued in the context after this follows GL's work so far.
void map_resources(const Context& context, std::span<Resource> resources);
/// It may differ from one mapping to the next.
void* mapped_address(const Context& context, Resource resource);
/// GL's work after this follows the context's work so far.
void unmap_resources(const Context& context, std::span<Resource> resources);

}  // namespace rill::viewer::gl
