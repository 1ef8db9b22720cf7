// What Thrust's and CUB's algorithms are built on.
//
// All that touches the author's memory is a kernel with a thread for each element, and is checked
// like the author's own. What must go in sequence, such as a sort, works on a staged copy, in a
// kernel of one unchecked thread.
#pragma once

#include <iterator>
#include <stdexcept>

#include "../../parts/launch.h"
#include "../cuda_std.h"

namespace thrust {
namespace system {

struct system_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace system

using system::system_error;

}  // namespace thrust

namespace gpulab_emulator {

using Count = std::ptrdiff_t;

// Whose memory an iterator goes through. A counting one has none.
enum class System : std::uint8_t { any, host, device };

template <class Iterator, class = void>
inline constexpr bool is_fancy = false;
template <class Iterator>
inline constexpr bool is_fancy<Iterator, decltype(void(Iterator::system))> = true;

template <class Iterator>
constexpr System system_of() {
  if constexpr (is_fancy<Iterator>) {
    return Iterator::system;
  } else {
    return System::host;
  }
}

template <class Iterator>
using ValueOf = typename std::iterator_traits<Iterator>::value_type;

// As a kernel sees it, with plain references in the place of device_reference.
template <class Iterator>
decltype(auto) element(const Iterator& iterator, Count index) {
  if constexpr (is_fancy<Iterator>) {
    return iterator.raw(index);
  } else {
    return *std::next(iterator, index);
  }
}

// Where an algorithm runs. It is Thrust's execution policy.
struct Policy {
  Policy on(cudaStream_t queue) const { return {is_for_gpu, waits, queue}; }
  bool launches() const { return is_for_gpu && !is_in_kernel(); }

  bool is_for_gpu = false, waits = true;
  cudaStream_t stream = nullptr;
};

inline void throw_unless_success(cudaError_t error) {
  if (error != cudaSuccess) throw thrust::system_error(cudaGetErrorString(error));
}

template <class Body>
[[gnu::noipa]] void library_kernel(Body body) {
  launch_kernel({"of a library's algorithm", false}, [&] { return body; });
}

template <class Function>
void for_each_index(Policy policy, Count count, Function function) {
  constexpr Count threads = 256;
  if (!policy.launches()) {
    for (Count index = 0; index < count; ++index) function(index);
    return;
  }
  if (count <= 0) return;
  configure((count + threads - 1) / threads, threads, 0, policy.stream);
  library_kernel([=]() mutable {
    const Count index = Count{blockIdx.x} * threads + threadIdx.x;
    if (index < count) function(index);
  });
  if (policy.waits) throw_unless_success(cudaStreamSynchronize(policy.stream));
}

template <class Function>
void in_sequence(Policy policy, Function function) {
  if (!policy.launches()) return function();
  configure(1, 1, 0, policy.stream);
  set_launch_style(LaunchStyle::library);
  library_kernel([=]() mutable { function(); });
}

// Room for a copy of a range, on the policy's side.
template <class T>
class Staged {
 public:
  Staged(Policy policy, Count count) : policy_(policy), count_(count) {
    const size_t bytes = std::max<Count>(count, 1) * sizeof(T);
    if (policy.launches()) {
      throw_unless_success(cudaMallocAsync(&data_, bytes, policy.stream));
    } else {
      data_ = static_cast<T*>(malloc(bytes));
    }
  }
  template <class Iterator>
  Staged(Policy policy, Iterator first, Count count) : Staged(policy, count) {
    for_each_index(policy, count, [first, data = data_](Count index) {
      ::new (static_cast<void*>(data + index)) T(element(first, index));
    });
  }
  Staged(const Staged&) = delete;
  Staged& operator=(const Staged&) = delete;
  ~Staged() { policy_.launches() ? void(cudaFreeAsync(data_, policy_.stream)) : free(data_); }

  T* data() const { return data_; }

  // Its first element, for the host.
  T fetch() const {
    if (!policy_.launches()) return *data_;
    alignas(T) char value[sizeof(T)];
    cudaMemcpyAsync(value, data_, sizeof value, cudaMemcpyDeviceToHost, policy_.stream);
    throw_unless_success(cudaStreamSynchronize(policy_.stream));
    return *reinterpret_cast<T*>(value);
  }

  // `kept` is on the policy's side, and says how many there are.
  template <class Iterator>
  void store(Iterator to, const Count* kept = nullptr) const {
    for_each_index(policy_, count_, [to, kept, data = data_](Count index) {
      if (!kept || index < *kept) element(to, index) = data[index];
    });
  }

 private:
  Policy policy_;
  Count count_;
  T* data_ = nullptr;
};

// In pairs, so that a sum of floats is about as exact as a GPU's.
template <class T, class Combine>
T fold_in_place(T* values, Count count, T initial, Combine& combine) {
  for (; count > 1; count = (count + 1) / 2) {
    for (Count pair = 0; pair < count / 2; ++pair)
      values[pair] = combine(values[2 * pair], values[2 * pair + 1]);
    if (count % 2 == 1) values[count / 2] = values[count - 1];
  }
  return count == 1 ? static_cast<T>(combine(initial, values[0])) : initial;
}

}  // namespace gpulab_emulator
