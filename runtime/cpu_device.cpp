#include <rill/runtime/device.hpp>
#include <rill/runtime/host_pool.hpp>
#include <rill/runtime/instruction_set.hpp>
#include <rill/runtime/parallel.hpp>

#include <fmt/format.h>

#include <cstring>

namespace rill::detail {
namespace {

// Work runs before its call returns, so there is never anything to wait for.
class CpuDevice final : public Device {
 public:
  Backend backend() const override { return Backend::cpu; }

  std::string name() const override {
    const int threads = thread_count();
    return fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s",
                       instruction_set_name(instruction_set()));
  }

  CUstream_st* queue() const override { return nullptr; }
  int enter(std::string_view /*operation*/) override { return 0; }
  void leave(int /*outer*/) noexcept override {}
  bool can_reach(const void* /*memory*/) const override { return true; }

  void* allocate(std::size_t bytes) override { return pool_.allocate(bytes); }
  void release(void* memory, std::size_t bytes) noexcept override { pool_.release(memory, bytes); }
  void trim() override { pool_.trim(); }
  std::size_t available_bytes() const override { return pool_.available_bytes(); }

  void upload(void* to, const void* from, std::size_t bytes) override { copy(to, from, bytes); }

  void download(void* to, const void* from, std::size_t bytes,
                std::string_view /*operation*/) override {
    copy(to, from, bytes);
  }

  void receive(void* to, std::size_t /*bytes*/, std::string_view /*operation*/,
               const std::function<void(void*)>& produce) override {
    produce(to);
  }

  void copy(void* to, const void* from, std::size_t bytes) override {
    parallel_for(static_cast<std::int64_t>(bytes), 2 << 20, [&](auto begin, auto end) {
      std::memcpy(static_cast<char*>(to) + begin, static_cast<const char*>(from) + begin,
                  end - begin);
    });
  }

  void wait(std::string_view /*operation*/) override {}

 private:
  HostPool pool_;
};

}  // namespace

std::shared_ptr<Device> cpu_device() {
  static auto* const device = new CpuDevice;
  return {std::shared_ptr<Device>(), device};
}

}  // namespace rill::detail
