// Asynchronous copies to shared memory, and the barriers and pipelines that wait for them.
//
// A copy that one thread waits for lands only then. One that a barrier waits for lands at once, and
// the barrier puts it in order.
#pragma once

#include "cooperative_copies.h"
#include "cuda_atomic.h"

inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  gpulab_emulator::copy_async(to, from, bytes - zeros);
  if (zeros > 0) memset(static_cast<char*>(to) + bytes - zeros, 0, zeros);
}
inline void __pipeline_commit() { gpulab_emulator::commit_copies(); }
inline void __pipeline_wait_prior(size_t batches_left) {
  gpulab_emulator::await_copies(batches_left);
}

namespace cuda {

template <size_t Alignment>
struct aligned_size_t {
  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }

  size_t value;
};

template <thread_scope Scope>
class barrier {
 public:
  using arrival_token = unsigned;

  barrier() = default;
  explicit barrier(std::ptrdiff_t count) { init(this, count); }
  friend void init(barrier* target, std::ptrdiff_t count) {
    if (Scope != thread_scope_block)
      gpulab_emulator::lacks("a cuda::barrier for more than one block");
    target->state_ = {static_cast<int>(count), static_cast<int>(count), 0};
  }

  arrival_token arrive(std::ptrdiff_t count = 1) {
    return gpulab_emulator::arrive(state_, static_cast<int>(count));
  }
  void wait(arrival_token phase) const { gpulab_emulator::await(state_, phase); }
  void arrive_and_wait() { wait(arrive()); }
  void arrive_and_drop() {
    drop();
    arrive();
  }

 private:
  [[gnu::noipa, gnu::no_sanitize_thread]] void drop() { --state_.expected; }

  gpulab_emulator::SplitBarrier state_;
};

enum class pipeline_role : unsigned char { producer, consumer };

// A stage is filled, then emptied, then filled again.
struct pipeline_stage {
  barrier<thread_scope_block> filled, emptied;
};

template <thread_scope Scope, unsigned char Stages>
struct pipeline_shared_state {
  pipeline_stage stages[Stages];
};

template <thread_scope Scope>
class pipeline {
 public:
  pipeline(pipeline_stage* stages, unsigned count) : stages_(stages), count_(count) {}

  void producer_acquire() {
    if (produced_ >= count_) stages_[produced_ % count_].emptied.wait(produced_ / count_ - 1);
  }
  void producer_commit() { stages_[produced_++ % count_].filled.arrive(); }
  void consumer_wait() { stages_[consumed_ % count_].filled.wait(consumed_ / count_); }
  void consumer_release() { stages_[consumed_++ % count_].emptied.arrive(); }

 private:
  pipeline_stage* stages_;
  unsigned count_, produced_ = 0, consumed_ = 0;
};

template <>
class pipeline<thread_scope_thread> {
 public:
  void producer_acquire() {}
  void producer_commit() {
    __pipeline_commit();
    ++batches_;
  }
  void consumer_wait() const { __pipeline_wait_prior(batches_ > 0 ? batches_ - 1 : 0); }
  void consumer_release() { batches_ -= batches_ > 0 ? 1 : 0; }

 private:
  size_t batches_ = 0;
};

template <unsigned char BatchesLeft>
void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {
  __pipeline_wait_prior(BatchesLeft);
}

inline pipeline<thread_scope_thread> make_pipeline() { return {}; }

namespace detail {

template <class Group, thread_scope Scope, unsigned char Stages>
pipeline<Scope> open_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              size_t producers, size_t consumers) {
  if (group.thread_rank() == 0) {
    for (pipeline_stage& stage : state->stages) {
      init(&stage.filled, producers);
      init(&stage.emptied, consumers);
    }
  }
  group.sync();
  return {state->stages, Stages};
}

}  // namespace detail

template <class Group, class State>
auto make_pipeline(const Group& group, State* state) {
  return detail::open_pipeline(group, state, group.size(), group.size());
}

template <class Group, class State>
auto make_pipeline(const Group& group, State* state, size_t producers) {
  return detail::open_pipeline(group, state, producers, group.size() - producers);
}

template <class State>
auto make_pipeline(const cooperative_groups::thread_block& group, State* state,
                   pipeline_role role) {
  return make_pipeline(group, state,
                       static_cast<size_t>(__syncthreads_count(role == pipeline_role::producer)));
}

template <class Waiter>
void memcpy_async(void* to, const void* from, size_t bytes, Waiter&) {
  if constexpr (std::is_same_v<Waiter, pipeline<thread_scope_thread>>) {
    gpulab_emulator::copy_async(to, from, bytes);
  } else {
    memcpy(to, from, bytes);
  }
}

template <class Group, class Waiter>
void memcpy_async(const Group& group, void* to, const void* from, size_t bytes, Waiter& waiter) {
  cooperative_groups::detail::share_out_copy(group, to, from, bytes,
                                             [&](void* part, const void* source, size_t size) {
                                               memcpy_async(part, source, size, waiter);
                                             });
}

}  // namespace cuda
