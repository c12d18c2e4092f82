#include <rill/runtime/device.hpp>
#include <rill/runtime/error.hpp>

namespace rill::detail {

std::shared_ptr<Device> make_cuda_device(const CudaOptions& /*options*/) {
  throw BackendError("CUDA is not available: Rill was built without it");
}

}  // namespace rill::detail
