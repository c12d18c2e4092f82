#pragma once

#include <cstddef>
#include <map>
#include <mutex>

namespace rill::detail {

/// Host memory for streams. Touching a fresh page costs several times more than writing it, so
/// large blocks are on huge pages, and those pages are kept for the next block, whatever its size.
/// AddressSanitizer, in a program that has it, is told which of them are in use.
class HostPool {
 public:
  /// Aligned to a cache line. Throws SizeError rather than promise memory the machine lacks.
  void* allocate(std::size_t bytes);
  void release(void* memory, std::size_t bytes) noexcept;
  void trim() noexcept;
  std::size_t available_bytes() const;

 private:
  std::byte* take_idle(std::size_t bytes);
  std::byte* make_block(std::size_t bytes);
  void move_idle_pages(std::byte* block, std::size_t bytes);

  mutable std::mutex mutex_;
  std::multimap<std::size_t, std::byte*> idle_;  // by size
};

}  // namespace rill::detail
