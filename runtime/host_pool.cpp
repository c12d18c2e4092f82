#include <rill/runtime/error.hpp>
#include <rill/runtime/host_pool.hpp>

#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <limits>
#include <new>
#include <optional>

// These exist only in a program that has AddressSanitizer, however this file was compiled.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_poison_memory_region(const volatile void*, std::size_t);
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void*, std::size_t);
// NOLINTEND(readability-identifier-naming)

namespace rill::detail {
namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;
// Below this the C library recycles memory well, and a huge page would be mostly waste.
constexpr std::size_t smallest_pooled = huge_page / 4;
constexpr std::size_t smallest_checked = 32 * huge_page;
constexpr std::align_val_t cache_line{64};

std::size_t whole_pages(std::size_t bytes) {
  return (bytes + huge_page - 1) / huge_page * huge_page;
}

bool has_sanitizer() { return __asan_poison_memory_region != nullptr; }

// What lies past the end of a block is poisoned, so under the sanitizer there must be some.
std::size_t block_size(std::size_t bytes) {
  return whole_pages(bytes + (has_sanitizer() ? 4096 : 0));
}

void poison(const std::byte* memory, std::size_t bytes) {
  if (has_sanitizer()) __asan_poison_memory_region(memory, bytes);
}

// Poison belongs to an address, so it must also go before pages are moved or unmapped.
void unpoison(const std::byte* memory, std::size_t bytes) {
  if (has_sanitizer()) __asan_unpoison_memory_region(memory, bytes);
}

// The number after a name at the start of a line.
std::optional<std::size_t> read_figure(const char* path, std::string_view wanted) {
  std::ifstream file(path);
  std::size_t value = 0;
  for (std::string name; file >> name >> value;) {
    if (name == wanted) return value;
    file.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
  }
  return std::nullopt;
}

// Linux grants more than it has and kills the process later, so we ask what is really there.
std::size_t system_available_bytes() {
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  std::size_t bytes = address_space.rlim_cur;

  if (std::size_t limit = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> limit) {
    // The rest of what a container holds is cache, which gives way.
    const std::size_t used = read_figure("/sys/fs/cgroup/memory.stat", "anon").value_or(0) +
                             read_figure("/sys/fs/cgroup/memory.stat", "shmem").value_or(0);
    bytes = std::min(bytes, limit - std::min(used, limit));
  }
  const auto kilobytes = read_figure("/proc/meminfo", "MemAvailable:");
  return kilobytes ? std::min(bytes, *kilobytes * 1024) : bytes;
}

// Address space that starts on a huge page, or null.
std::byte* map_aligned(std::size_t bytes) {
  void* mapping =
      mmap(nullptr, bytes + huge_page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) return nullptr;
  const auto address = reinterpret_cast<std::uintptr_t>(mapping);
  const std::size_t head = whole_pages(address) - address;
  std::byte* block = static_cast<std::byte*>(mapping) + head;
  if (head > 0) munmap(mapping, head);
  munmap(block + bytes, huge_page - head);
  madvise(block, bytes, MADV_HUGEPAGE);
  return block;
}

[[noreturn]] void refuse(std::size_t bytes) {
  throw OutOfMemory("not enough memory to allocate " + bytes_text(static_cast<double>(bytes)));
}

}  // namespace

void* HostPool::allocate(std::size_t bytes) {
  if (bytes < smallest_pooled) return ::operator new(bytes, cache_line);
  const std::size_t size = block_size(bytes);
  std::byte* block = take_idle(size);
  if (block == nullptr) block = make_block(size);
  poison(block + bytes, size - bytes);
  return block;
}

void HostPool::release(void* memory, std::size_t bytes) noexcept {
  if (bytes < smallest_pooled) {
    ::operator delete(memory, cache_line);
    return;
  }
  auto* block = static_cast<std::byte*>(memory);
  poison(block, bytes);
  const std::scoped_lock lock(mutex_);
  idle_.emplace(block_size(bytes), block);
}

void HostPool::trim() noexcept {
  const std::scoped_lock lock(mutex_);
  for (const auto& [bytes, block] : idle_) {
    unpoison(block, bytes);
    munmap(block, bytes);
  }
  idle_.clear();
}

std::size_t HostPool::available_bytes() const {
  const std::scoped_lock lock(mutex_);
  std::size_t idle_bytes = 0;
  for (const auto& block : idle_) idle_bytes += block.first;
  return std::min(system_available_bytes(), SIZE_MAX - idle_bytes) + idle_bytes;
}

// The front of the smallest idle block that is large enough, or null.
std::byte* HostPool::take_idle(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto fit = idle_.lower_bound(bytes);
  if (fit == idle_.end()) return nullptr;
  const auto [size, block] = *fit;
  idle_.erase(fit);
  if (size > bytes) idle_.emplace(size - bytes, block + bytes);
  unpoison(block, bytes);
  return block;
}

std::byte* HostPool::make_block(std::size_t bytes) {
  if (bytes >= smallest_checked && bytes > available_bytes()) refuse(bytes);
  std::byte* block = map_aligned(bytes);
  if (block == nullptr) {
    trim();
    block = map_aligned(bytes);
  }
  if (block == nullptr) refuse(bytes);
  move_idle_pages(block, bytes);
  return block;
}

// Remaps idle pages into a new block, so that the pool never holds more than was once in use.
// Page by page, because one call cannot move a range that was itself put together this way.
void HostPool::move_idle_pages(std::byte* block, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += huge_page) {
    std::byte* page = take_idle(huge_page);
    if (page == nullptr) return;
    if (mremap(page, huge_page, huge_page, MREMAP_MAYMOVE | MREMAP_FIXED, block + at) ==
        MAP_FAILED) {
      munmap(page, huge_page);
      munmap(block, bytes);
      refuse(bytes);
    }
  }
}

}  // namespace rill::detail
