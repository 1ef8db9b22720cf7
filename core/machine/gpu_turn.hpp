// All gpulabs on a machine take turns at its GPUs, in the order in which they came.
#pragma once

#include <functional>
#include <optional>

#include "base/clock.hpp"
#include "base/ticket.hpp"
#include "machine/machine.hpp"

namespace gpulab {

class GpuTurn {
 public:
  // Waits until it has `count` GPUs to itself, and prefers those that no other program uses. On a
  // machine with none it does nothing. A thread must not ask for a turn while it has one.
  GpuTurn(const Machine& machine, int count);

  // The first `count` of those that it holds.
  std::vector<Gpu> gpus(int count) const;
  std::string visible_devices(int count) const;  // for CUDA_VISIBLE_DEVICES
  int first_ordinal() const { return held_.at(0); }

  // It has lasted long, and others wait.
  bool should_give_way() const;
  // Another GPU that would do has no program on it.
  bool has_idle_alternative() const;
  // Goes to the back of the queue, and may come out with other GPUs of the same model.
  void renew();

 private:
  std::vector<int> candidates() const;
  int queue_of(int ordinal) const;
  // Empty while it must wait.
  std::vector<int> choose() const;
  void tell_who_is_ahead(std::size_t& told) const;

  std::vector<Gpu> all_;
  std::size_t count_;
  std::optional<Ticket> ticket_;
  std::vector<int> held_;  // ordinals
  Stopwatch since_taken_;
};

// The command sets who is told, in a sentence, why nothing moves.
void listen_to_waits(std::function<void(const std::string&)> listener);
void announce_wait(const std::string& text);
// In all, by this process.
double seconds_waited_for_turns();

}  // namespace gpulab
