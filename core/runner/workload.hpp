#pragma once

#include <cstdint>
#include <vector>

#include "plugin/problem.hpp"
#include "worker/arena.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

// A problem's buffers in the shared memory, and what the runner puts in them before a call.
class Workload {
 public:
  Workload(Problem& problem, Arena& arena);
  // Of host memory, with the copies that the runner keeps for itself.
  static double bytes_needed(const Problem& problem);

  // New inputs, poison in the outputs and the guard zones set.
  void refill(std::uint64_t seed);
  // The quick form, for between samples: a few inputs change and a few outputs are poisoned.
  // Returns those outputs.
  std::vector<Range> vary(std::uint64_t seed);
  void zero_outputs();

  const Problem& problem() const { return problem_; }
  const std::vector<Slot>& slots() const { return slots_; }
  const BufferViews& views() const { return views_; }
  std::byte* data(std::size_t buffer) const {
    return static_cast<std::byte*>(views_.after[buffer]);
  }

  // The first element of an input that is not what `refill` put there.
  std::optional<std::size_t> first_changed(std::size_t buffer) const;
  // The elements nearest to and farthest from the buffer that were written in a guard zone;
  // negative before it.
  std::optional<std::pair<std::int64_t, std::int64_t>> stray_writes(std::size_t buffer) const;
  bool is_poison(std::size_t buffer, std::size_t index, std::size_t field = 0) const;
  bool is_all_poison(std::size_t buffer, std::size_t index) const;
  // How many of an output's elements count: all, or as many as the function has said. None if it
  // has said more than fit.
  std::optional<std::size_t> length_of(std::size_t buffer) const;

 private:
  const BufferSpec& spec(std::size_t buffer) const { return problem_.buffers()[buffer]; }
  void fill(const Range& range, std::uint64_t seed);
  void poison(const Range& range);
  void reset(std::size_t buffer);
  std::uint32_t guard_word(std::size_t buffer) const;

  Problem& problem_;
  std::vector<Slot> slots_;
  std::vector<std::unique_ptr<std::byte[]>> copies_;
  BufferViews views_;
  std::uint64_t seed_ = 0;
};

}  // namespace gpulab
