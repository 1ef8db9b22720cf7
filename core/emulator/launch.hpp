// One launch of a kernel: its blocks one after another, and the check of every access that its
// threads make.
#pragma once

#include <optional>

#include "emulator/block.hpp"
#include "emulator/budget.hpp"
#include "emulator/context.hpp"
#include "emulator/memory.hpp"
#include "emulator/patterns.hpp"

namespace gpulab::emulator {

inline constexpr std::size_t shared_reach =
    40 << 10;  // the rewriter sets shared variables 128 KiB apart

class Launch {
 public:
  Launch(const gpulab_emulator::Shape& shape, Stream& stream, void (*kernel)(const void*),
         const void* arguments);
  // Returns what the launch itself fails with. A fault of the kernel's is left with the device.
  cudaError_t run();

  // The rest is for the running thread. In launch.cpp:
  Block& block() { return block_; }
  void enter(const char* name, int most_threads, std::uint32_t site);
  void spend(int steps, const void* return_address) {
    kernel_steps_left -= steps;
    if (kernel_steps_left < 0) run_out(return_address);
  }
  void fence() { has_fence_ = true; }
  // Now and then lets the others run, since this thread may be waiting for one.
  void poll();
  [[noreturn]] void fault(cudaError_t error, const Report& report);
  // "At {0}, thread 1 of block 0"
  std::string who(Report& report, std::uint32_t site);

  // In accesses.cpp:
  void access(Address address, std::size_t size, How how, const void* return_address);
  // A hook comes before its store, so only at the next one is it known what the last wrote.
  void finish_write();
  bool in_atomic = false;

 private:
  struct Write {
    Region* region = nullptr;
    Address address = 0;
    std::size_t size = 0;
    std::array<std::byte, 16> old{};
    Access access, conflict;
  };

  [[noreturn]] void run_out(const void* return_address);
  void add_shared_memory(std::size_t dynamic_bytes);

  Region* locate(Address address, std::size_t size, const Access& access);
  void claim_shared(Region& region, std::uint32_t site);
  bool is_before(const Access& earlier, bool shared) const;
  Access check_cell(Cell& cell, const Access& access, bool shared) const;
  void note_unwritten(const Region& region, Address address, std::uint32_t site);
  void report_conflict(const Region& region, Address address, const Access& access,
                       const Access& earlier);

  const Image& image_ = image();
  const Order& order_ = order();
  gpulab_emulator::Shape shape_;
  Stream& stream_;
  Block block_;
  Op op_ = 0;
  const char* name_ = nullptr;
  cudaError_t error_ = cudaSuccess, fault_ = cudaSuccess;
  std::uint32_t block_number_ = 0;
  std::int64_t steps_at_block_start_ = 0, polls_in_block_ = 0;

  std::deque<Region> shared_;
  std::size_t static_shared_bytes_ = 0;
  std::array<Region*, 256> by_site_{};
  Write last_write_;
  bool has_fence_ = false, has_signals_ = false;
  std::array<bool, 3> told_of_race_{};  // in global memory, in shared memory, with another op
  std::optional<Report> unwritten_;
  Patterns patterns_;
};

inline Launch* running = nullptr;

}  // namespace gpulab::emulator
