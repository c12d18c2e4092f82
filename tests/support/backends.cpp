#include "support/backends.hpp"

namespace rill::test {

bool has_gpu() {
  static const bool has =
      requested_backend() == Backend::cuda || Context::best().backend() == Backend::cuda;
  return has;
}

const Context& shared_context(Backend backend) {
  if (backend == Backend::cpu) {
    static const Context cpu(Backend::cpu);
    return cpu;
  }
  static const Context cuda(Backend::cuda);
  return cuda;
}

}  // namespace rill::test
