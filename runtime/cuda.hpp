#pragma once

#include <rill/runtime/context.hpp>

#include <cuda_runtime_api.h>

namespace rill::detail {

/// Turns a failure into a SizeError (out of memory) or a BackendError that names the operation.
void check_cuda(cudaError_t status, std::string_view operation);

}  // namespace rill::detail
