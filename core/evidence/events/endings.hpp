// What ends a call before its function returns.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

struct FailedAssertion {
  Frames frames;
  std::optional<ThreadId> thread;
  std::string condition;  // empty for __trap()
  GPULAB_FIELDS(frames, thread, condition)
};

// A program ends, and nothing has waited for one of its kernels.
struct EndsWithoutWait {
  Operation running;
  GPULAB_FIELDS(running)
};

struct OutOfSteps {
  enum class Sort : std::uint8_t {
    kernel,
    host,
    host_repeats,  // its registers and stack take the same values again and again
    calls,
    kernel_repeats,  // and so does all the memory
  };

  bool is_proven_endless() const {
    return sort == Sort::host_repeats || sort == Sort::kernel_repeats;
  }

  Sort sort = Sort::kernel;
  Frames frames = {};
  std::int64_t steps = 0;
  std::optional<ThreadId> thread = {};
  GPULAB_FIELDS(sort, frames, steps, thread)
};

struct Unsupported {
  enum class Sort : std::uint8_t {
    named,
    call_in_kernel,
    blocks_wait_for_each_other,
    copy_to_const,
    too_much_work,
    too_little_memory,
    task_waits,
    librarys_threads,
    too_many_threads,
    too_few_gpus,
  };

  Sort sort = Sort::named;
  std::string name = {};
  GPULAB_FIELDS(sort, name)
};

}  // namespace gpulab::evidence
