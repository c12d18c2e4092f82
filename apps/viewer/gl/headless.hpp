#pragma once

#include <optional>

namespace rill::viewer::gl {

/// A current GL context with no window and no display server, through EGL.
class Headless {
 public:
  /// Takes the first device that works, starting with that CUDA GPU. Throws BackendError.
  explicit Headless(std::optional<int> gpu);
  Headless(const Headless&) = delete;
  Headless& operator=(const Headless&) = delete;
  ~Headless();

 private:
  bool start_on(void* device);

  void* display_ = nullptr;
  void* context_ = nullptr;
};

}  // namespace rill::viewer::gl
