#pragma once

#include <rill/streams/stream.hpp>

namespace rill::viewer {

/// How a context's results reach OpenGL.
struct Bridge {
  Context context;
  std::string renderer;  ///< OpenGL's name for what draws
  /// Why they are copied. It is empty if kernels write straight into GL's memory.
  std::string why_copied;

  bool is_shared() const { return why_copied.empty(); }
};

/// Tries to share a buffer of the current GL context, unless RILL_GL_SHARING is "off".
Bridge make_bridge(const Context& context);

/// A GlBuffer without its type. It must not outlive the viewer whose bridge it has.
class GlStorage {
 public:
  GlStorage(const Bridge& bridge, std::size_t element_bytes);
  GlStorage(const GlStorage&) = delete;
  GlStorage& operator=(const GlStorage&) = delete;
  ~GlStorage();

  const Shape& shape() const { return shape_; }
  std::int64_t size() const { return shape_.size(); }
  bool empty() const { return size() == 0; }
  /// OpenGL's name for it, which changes when it grows.
  unsigned name() const;
  /// Rises whenever the values may have changed.
  std::uint64_t version() const { return version_; }

  /// Keeps the values unless it outgrows its memory, which it then replaces with room to spare.
  /// Throws SizeError, and changes nothing, if that cannot be had.
  void resize(const Shape& shape);

  /// Lends buffers of one bridge to its context. One call for all is quicker than a `map` of each.
  static void lend(std::span<GlStorage* const> buffers);
  /// Gives them back to GL, with what was written. Drawing does this for a Drawable's.
  static void reclaim(std::span<GlStorage* const> buffers);

 protected:
  const Context& context() const { return bridge_->context; }
  void* map_bytes();

 private:
  struct Memory;

  const Bridge* bridge_;
  std::size_t element_bytes_;
  Shape shape_;
  std::uint64_t version_ = 0;
  std::unique_ptr<Memory> memory_;
};

/// A GL buffer that kernels write. Where CUDA can share it, it is registered once and mapped for
/// each frame. Elsewhere the kernels write a stream, which is copied to it before drawing.
template <class T>
class GlBuffer : public GlStorage {
 public:
  explicit GlBuffer(const Bridge& bridge) : GlStorage(bridge, sizeof(T)) {}

  /// Its values, to read and write until it is next drawn or resized.
  View<T> map() {
    return {context(), static_cast<T*>(map_bytes()), shape(), Strides::dense(shape())};
  }

  View<T> map(const Shape& new_shape) {
    resize(new_shape);
    return map();
  }

  /// Takes the shape and the values of a stream in any context.
  void assign(const StreamLike auto& values) { copy_stream(values, map(values.shape())); }

  /// Takes values from the host.
  void assign(std::span<const T> values) { streamRead(map(std::ssize(values)), values); }
};

}  // namespace rill::viewer
