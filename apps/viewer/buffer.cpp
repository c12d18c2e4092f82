#include <rill/viewer/buffer.hpp>
#include <rill/viewer/gl/objects.hpp>
#include <rill/viewer/gl/sharing.hpp>
#include <rill/viewer/host_memory.hpp>

#include <cstdlib>

namespace rill::viewer {
namespace {

// Binding to it disturbs nothing that draws.
constexpr GLenum spare_target = GL_COPY_WRITE_BUFFER;

std::string why_not_shared(const Context& context) {
  if (context.backend() == Backend::cpu) return "the kernels run on the CPU";
  const char* setting = std::getenv("RILL_GL_SHARING");
  if (setting != nullptr && std::string_view(setting) == "off") return "RILL_GL_SHARING is off";
  if (!gl::text(GL_VENDOR).starts_with("NVIDIA")) return "OpenGL does not use NVIDIA's driver";
  try {
    const Bridge trial{context, "", ""};
    GlBuffer<int> buffer(trial);
    buffer.map(1);
    return "";
  } catch (const Error& error) {
    return error.what();
  }
}

}  // namespace

Bridge make_bridge(const Context& context) {
  return {context, gl::text(GL_RENDERER), why_not_shared(context)};
}

struct GlStorage::Memory {
  Memory(const Bridge& bridge, std::int64_t bytes) : capacity(bytes), staging(0, bridge.context) {
    if (!bridge.is_shared()) {
      const int copies = bridge.context.backend() == Backend::cpu ? 2 : 1;
      require_host_memory(static_cast<double>(bytes) * copies, "a buffer for drawing");
      staging = Stream<std::byte>(bytes, bridge.context);
    }
    glBindBuffer(spare_target, buffer);
    glBufferData(spare_target, bytes, nullptr, GL_DYNAMIC_DRAW);
    gl::check("allocating " + bytes_text(static_cast<double>(bytes)));
    if (bridge.is_shared()) resource = gl::register_buffer(bridge.context, buffer);
  }
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;
  ~Memory() {
    if (resource != nullptr) gl::unregister_buffer(staging.context(), resource, is_lent);
  }

  void upload(std::int64_t bytes) const {
    if (bytes == 0) return;
    glBindBuffer(spare_target, buffer);
    if (staging.context().backend() == Backend::cpu) {
      glBufferSubData(spare_target, 0, bytes, staging.data());
    } else {
      Array<std::byte> host(bytes);
      streamWrite(staging.domain(0, bytes), host);
      glBufferSubData(spare_target, 0, bytes, host.data());
    }
  }

  std::int64_t capacity;
  gl::Object buffer{glGenBuffers, glDeleteBuffers};
  gl::Resource resource = nullptr;  // if it is shared
  Stream<std::byte> staging;        // if not
  bool is_lent = false;
};

GlStorage::GlStorage(const Bridge& bridge, std::size_t element_bytes)
    : bridge_(&bridge), element_bytes_(element_bytes) {}

GlStorage::~GlStorage() = default;

unsigned GlStorage::name() const { return memory_ ? GLuint{memory_->buffer} : 0; }

void GlStorage::resize(const Shape& shape) {
  if (shape.size() > std::numeric_limits<GLsizei>::max() / 3) {
    throw SizeError("OpenGL cannot draw " + count_text(static_cast<double>(shape.size())) +
                    " elements at once");
  }
  const std::int64_t bytes = shape.size() * static_cast<std::int64_t>(element_bytes_);
  const std::int64_t capacity = memory_ ? memory_->capacity : 0;
  if (bytes > capacity) {
    memory_ = std::make_unique<Memory>(*bridge_, std::max(bytes, capacity + capacity / 2));
  }
  shape_ = shape;
  ++version_;
}

void* GlStorage::map_bytes() {
  if (empty()) return nullptr;
  lend(std::array{this});
  return bridge_->is_shared() ? gl::mapped_address(context(), memory_->resource)
                              : memory_->staging.data();
}

void GlStorage::lend(std::span<GlStorage* const> buffers) {
  std::vector<gl::Resource> resources;
  for (const GlStorage* each : buffers) {
    if (each->empty() || each->memory_->is_lent || !each->bridge_->is_shared()) continue;
    // CUDA refuses a list that has one twice.
    gl::Resource resource = each->memory_->resource;
    if (!std::ranges::contains(resources, resource)) resources.push_back(resource);
  }
  if (!resources.empty()) gl::map_resources(buffers[0]->context(), resources);
  for (GlStorage* each : buffers) {
    if (each->empty()) continue;
    each->memory_->is_lent = true;
    ++each->version_;
  }
}

void GlStorage::reclaim(std::span<GlStorage* const> buffers) {
  std::vector<gl::Resource> resources;
  for (const GlStorage* each : buffers) {
    if (!each->memory_ || !std::exchange(each->memory_->is_lent, false)) continue;
    if (each->bridge_->is_shared()) {
      resources.push_back(each->memory_->resource);
    } else {
      each->memory_->upload(each->size() * static_cast<std::int64_t>(each->element_bytes_));
    }
  }
  if (!resources.empty()) gl::unmap_resources(buffers[0]->context(), resources);
}

}  // namespace rill::viewer
