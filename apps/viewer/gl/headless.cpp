#include <rill/runtime/error.hpp>
#include <rill/viewer/gl/headless.hpp>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

namespace rill::viewer::gl {
namespace {

/// An address says nothing: EGL may give one for a function that it does not have.
bool has_devices() {
  const char* names = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
  return names != nullptr && std::strstr(names, "EGL_EXT_platform_device") != nullptr;
}

template <class Function>
Function egl_extension(const char* name) {
  return reinterpret_cast<Function>(eglGetProcAddress(name));
}

/// In EGL's order, which has software last, but with that GPU first.
std::vector<EGLDeviceEXT> egl_devices(std::optional<int> gpu) {
  if (!has_devices()) return {};
  const auto list = egl_extension<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT");
  const auto ask = egl_extension<PFNEGLQUERYDEVICEATTRIBEXTPROC>("eglQueryDeviceAttribEXT");
  constexpr EGLint most = 64;
  std::vector<EGLDeviceEXT> devices(most);
  EGLint count = 0;
  if (list == nullptr || list(most, devices.data(), &count) == EGL_FALSE) return {};
  devices.resize(count);
  if (!gpu || ask == nullptr) return devices;
  const auto own = std::ranges::find_if(devices, [&](EGLDeviceEXT device) {
    EGLAttrib number = -1;
    return ask(device, EGL_CUDA_DEVICE_NV, &number) == EGL_TRUE && number == *gpu;
  });
  if (own != devices.end()) std::rotate(devices.begin(), own, own + 1);
  return devices;
}

}  // namespace

Headless::Headless(std::optional<int> gpu) {
  for (EGLDeviceEXT device : egl_devices(gpu)) {
    if (start_on(device)) return;
  }
  throw BackendError(
      "EGL found no device with OpenGL 3.3; install a GPU's driver, or Mesa (libegl-mesa0 and "
      "libgl1-mesa-dri)");
}

// The display stays initialised: it belongs to the process, and others may be using it.
Headless::~Headless() {
  eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
  eglDestroyContext(display_, context_);
  eglReleaseThread();
}

bool Headless::start_on(void* device) {
  constexpr std::array wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                              EGL_OPENGL_BIT, EGL_NONE};
  // The core profile is the default.
  constexpr std::array version{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                               EGL_NONE};
  EGLConfig config = nullptr;
  EGLint count = 0;
  display_ = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  if (eglInitialize(display_, nullptr, nullptr) == EGL_FALSE ||
      eglBindAPI(EGL_OPENGL_API) == EGL_FALSE ||
      eglChooseConfig(display_, wanted.data(), &config, 1, &count) == EGL_FALSE || count == 0) {
    return false;
  }
  context_ = eglCreateContext(display_, config, EGL_NO_CONTEXT, version.data());
  if (context_ == EGL_NO_CONTEXT) return false;
  if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_TRUE) return true;
  eglDestroyContext(display_, context_);
  return false;
}

}  // namespace rill::viewer::gl
