#include <rill/runtime/context.hpp>
#include <rill/runtime/error.hpp>

#include <cstdlib>
#include <utility>

namespace rill {
namespace {

thread_local const Context* scoped_context = nullptr;

Context default_context() {
  const std::optional<Backend> requested = requested_backend();
  return requested ? Context(*requested) : Context::best();
}

}  // namespace

std::string_view backend_name(Backend backend) { return backend == Backend::cpu ? "cpu" : "cuda"; }

std::optional<Backend> requested_backend() {
  const char* setting = std::getenv("RILL_BACKEND");
  const std::string name = setting != nullptr ? setting : "";
  if (name.empty() || name == "auto") return std::nullopt;
  for (const Backend backend : {Backend::cpu, Backend::cuda}) {
    if (name == backend_name(backend)) return backend;
  }
  throw ArgumentError("RILL_BACKEND is '" + name + "'; it must be cpu, cuda or auto");
}

Context::Context(Backend backend)
    : device_(backend == Backend::cpu ? detail::cpu_device() : detail::make_cuda_device({})) {}

Context::Context(const CudaOptions& options) : device_(detail::make_cuda_device(options)) {}

Context Context::best() {
  try {
    Context context(Backend::cuda);
    context.device_->was_chosen_for_user = true;
    return context;
  } catch (const Error&) {  // also when others have filled the GPU
    return Context(Backend::cpu);
  }
}

Context Context::current() {
  if (scoped_context != nullptr) return *scoped_context;
  thread_local const Context context = default_context();
  return context;
}

ScopedContext::ScopedContext(Context context)
    : context_(std::move(context)), outer_(std::exchange(scoped_context, &context_)) {}

ScopedContext::~ScopedContext() { scoped_context = outer_; }

}  // namespace rill
