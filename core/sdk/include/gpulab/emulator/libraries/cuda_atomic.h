// cuda::atomic and atomic_ref. Any order but relaxed brings a fence. Scopes are not told apart.
#pragma once

#include <atomic>

#include "../parts/cooperation.h"
#include "cuda_std.h"

namespace gpulab_emulator {

// `Holder` gives the address.
template <class T, class Holder>
class AtomicOperations {
 public:
  using Order = std::memory_order;
  static constexpr Order usual = std::memory_order_seq_cst;

  T load(Order = usual) const {
    if (is_in_kernel()) return *static_cast<volatile T*>(address());
    T value;
    __atomic_load(address(), &value, __ATOMIC_SEQ_CST);
    return value;
  }
  void store(T value, Order order = usual) const { exchange(value, order); }
  T exchange(T value, Order order = usual) const {
    return update(Atomic::exchange, order, [=](T) { return value; });
  }

  bool compare_exchange_strong(T& expected, T value, Order order = usual, Order = usual) const {
    const T wanted = expected;
    expected = update(Atomic::compare, order, [=](T old) { return old == wanted ? value : old; });
    return expected == wanted;
  }
  bool compare_exchange_weak(T& expected, T value, Order order = usual, Order = usual) const {
    return compare_exchange_strong(expected, value, order);
  }

  T fetch_add(T value, Order order = usual) const {
    return update(Atomic::sum, order, [=](T old) { return old + value; });
  }
  T fetch_sub(T value, Order order = usual) const {
    return update(Atomic::sum, order, [=](T old) { return old - value; });
  }
  T fetch_xor(T value, Order order = usual) const {
    return update(Atomic::sum, order, [=](T old) { return old ^ value; });
  }
  T fetch_and(T value, Order order = usual) const {
    return update(Atomic::choice, order, [=](T old) { return old & value; });
  }
  T fetch_or(T value, Order order = usual) const {
    return update(Atomic::choice, order, [=](T old) { return old | value; });
  }
  T fetch_min(T value, Order order = usual) const {
    return update(Atomic::choice, order, [=](T old) { return value < old ? value : old; });
  }
  T fetch_max(T value, Order order = usual) const {
    return update(Atomic::choice, order, [=](T old) { return old < value ? value : old; });
  }

  void wait(T old, Order = usual) const {
    while (load() == old) continue;
  }
  void notify_one() const {}
  void notify_all() const {}

  operator T() const { return load(); }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator): as std::atomic's
  T operator=(T value) const { return store(value), value; }
  T operator+=(T value) const { return fetch_add(value) + value; }
  T operator-=(T value) const { return fetch_sub(value) - value; }
  T operator|=(T value) const { return fetch_or(value) | value; }
  T operator&=(T value) const { return fetch_and(value) & value; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

 private:
  friend Holder;
  AtomicOperations() = default;

  T* address() const { return static_cast<const Holder*>(this)->address(); }

  template <class Change>
  T update(Atomic sort, Order order, Change change) const {
    if (is_in_kernel()) {
      if (order >= std::memory_order_release) fence();
      return atomic(address(), sort, [&](T old) { return static_cast<T>(change(old)); });
    }
    T old = load();
    for (T changed = change(old); !__atomic_compare_exchange(address(), &old, &changed, false,
                                                             __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);)
      changed = change(old);
    return old;
  }
};

}  // namespace gpulab_emulator

namespace cuda {

using ::std::memory_order, ::std::memory_order_relaxed, ::std::memory_order_acquire,
    ::std::memory_order_release, ::std::memory_order_acq_rel, ::std::memory_order_seq_cst;

template <class T, thread_scope Scope = thread_scope_system>
class atomic : public gpulab_emulator::AtomicOperations<T, atomic<T, Scope>> {
 public:
  using gpulab_emulator::AtomicOperations<T, atomic>::operator=;

  atomic() = default;
  constexpr atomic(T value) : value_(value) {}
  atomic(const atomic&) = delete;
  T* address() const { return &value_; }

 private:
  mutable T value_;
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref : public gpulab_emulator::AtomicOperations<T, atomic_ref<T, Scope>> {
 public:
  using gpulab_emulator::AtomicOperations<T, atomic_ref>::operator=;

  explicit atomic_ref(T& value) : address_(&value) {}
  T* address() const { return address_; }

 private:
  T* address_;
};

inline void atomic_thread_fence(memory_order, thread_scope = thread_scope_system) {
  if (gpulab_emulator::is_in_kernel()) gpulab_emulator::fence();
}

namespace std {

template <class T>
using atomic = cuda::atomic<T>;
template <class T>
using atomic_ref = cuda::atomic_ref<T>;

}  // namespace std
}  // namespace cuda
