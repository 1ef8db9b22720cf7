// Copies to shared memory that a block's threads have started and not yet waited for. Until then
// the destination holds poison.
#pragma once

#include <deque>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

struct AsyncCopy {
  const void* return_address = nullptr;
  Address to = 0;
  std::vector<std::byte> data;
  std::size_t batch = 0;

  void land() const { std::ranges::copy(data, bytes_at(to)); }
};

class AsyncCopies {
 public:
  explicit AsyncCopies(const Position& position) : position_(position) {}

  // These three are for the running thread.
  void start(const void* return_address, Address to, Span from);
  void commit() { ++by_thread_[position_.thread].batches; }
  // Its oldest copy, unless that is in one of the newest few batches or in none.
  std::optional<AsyncCopy> take_finished(std::size_t batches_left);

  // The call that started the one which is to fill this address, or null.
  const void* filling(Address address) const;
  void land_all();

 private:
  struct OfThread {
    std::deque<AsyncCopy> copies;
    std::size_t batches = 0;
  };
  struct Destination {
    std::size_t bytes = 0;
    const void* return_address = nullptr;
  };

  const Position& position_;
  std::map<std::uint32_t, OfThread> by_thread_;
  std::map<Address, Destination> destinations_;
};

}  // namespace gpulab::emulator
