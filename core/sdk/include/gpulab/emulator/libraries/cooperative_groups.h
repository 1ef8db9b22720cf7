// Cooperative groups: a block, the grid, tiles of any size, and the lanes that are together.
#pragma once

#include "../cuda_runtime.h"

#ifdef __CUDACC__
namespace cooperative_groups {
namespace detail {

inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
inline unsigned threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }

}  // namespace detail

// Any of the groups below, with its type forgotten.
class thread_group {
 public:
  unsigned long long thread_rank() const {
    if (sort_ == Sort::lanes) return __popc(lanes_ & ((1U << gpulab_emulator::lane_id()) - 1));
    if (sort_ == Sort::warps) return detail::rank_in_block() % size_;
    const unsigned long long block =
        (blockIdx.z * 1ULL * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    return (sort_ == Sort::grid ? block * detail::threads_in_block() : 0) + detail::rank_in_block();
  }
  unsigned long long size() const { return size_; }
  unsigned long long num_threads() const { return size_; }

  void sync() const {
    if (sort_ == Sort::lanes) __syncwarp(lanes_);
    if (sort_ == Sort::warps) exchange(0, 0);
    if (sort_ == Sort::block) __syncthreads();
    if (sort_ == Sort::grid) gpulab_emulator::grid_barrier();
  }

 protected:
  enum class Sort : std::uint8_t { lanes, warps, block, grid };

  thread_group(Sort sort, unsigned long long size, unsigned lanes = 0)
      : sort_(sort), lanes_(lanes), size_(size) {}

  std::uint64_t exchange(std::uint64_t value, unsigned rank) const {
    if (sort_ != Sort::lanes)
      return gpulab_emulator::exchange(detail::rank_in_block() / size_ * size_, size_, value, rank);
    unsigned rest = lanes_;
    const bool has_no_gaps = ((rest + (rest & -rest)) & rest) == 0;
    for (; !has_no_gaps && rank > 0; --rank) rest &= rest - 1;
    return __shfl_sync(lanes_, value, __ffs(rest) - 1 + rank);
  }

  Sort sort_;
  unsigned lanes_;
  unsigned long long size_;
};

class thread_block : public thread_group {
 public:
  thread_block() : thread_group(Sort::block, detail::threads_in_block()) {}

  static void sync() { __syncthreads(); }
  static unsigned thread_rank() { return detail::rank_in_block(); }
  static unsigned size() { return detail::threads_in_block(); }
  static unsigned num_threads() { return size(); }
  static dim3 group_index() { return blockIdx; }
  static dim3 thread_index() { return threadIdx; }
  static dim3 group_dim() { return blockDim; }
  static dim3 dim_threads() { return blockDim; }
};

class grid_group : public thread_group {
 public:
  grid_group() : thread_group(Sort::grid, num_blocks() * detail::threads_in_block()) {}

  static bool is_valid() { return gpulab_emulator::is_cooperative(); }
  static unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  unsigned long long block_rank() const { return thread_rank() / detail::threads_in_block(); }
  static dim3 block_index() { return blockIdx; }
  static dim3 dim_blocks() { return gridDim; }
  static dim3 group_dim() { return gridDim; }
};

// Some lanes of a warp, or as a large tile several whole warps.
class coalesced_group : public thread_group {
 public:
  explicit coalesced_group(unsigned lanes, unsigned number = 0, unsigned siblings = 1)
      : thread_group(Sort::lanes, __popc(lanes), lanes), number_(number), siblings_(siblings) {}

  // The caller's tile of the parent.
  template <class Parent>
  coalesced_group(const Parent& parent, unsigned threads)
      : thread_group(threads > 32 ? Sort::warps : Sort::lanes, threads),
        number_(parent.thread_rank() / threads),
        siblings_((parent.size() + threads - 1) / threads) {
    if constexpr (std::is_same_v<Parent, coalesced_group>) {
      lanes_ = __match_any_sync(parent.lanes(), number_);
      size_ = __popc(lanes_);
    } else {
      lanes_ =
          threads >= 32 ? ~0U : ((1U << threads) - 1) << (gpulab_emulator::lane_id() & -threads);
    }
  }

  unsigned thread_rank() const { return thread_group::thread_rank(); }
  unsigned size() const { return size_; }
  unsigned num_threads() const { return size_; }
  unsigned meta_group_rank() const { return number_; }
  unsigned meta_group_size() const { return siblings_; }
  unsigned lanes() const { return lanes_; }

  template <class T>
  T shfl(T value, unsigned rank) const {
    for (size_t at = 0; at < sizeof value; at += sizeof(std::uint64_t)) {
      const size_t bytes =
          sizeof value - at < sizeof(std::uint64_t) ? sizeof value - at : sizeof(std::uint64_t);
      std::uint64_t word = 0;
      __builtin_memcpy(&word, reinterpret_cast<char*>(&value) + at, bytes);
      word = exchange(word, rank % size());
      __builtin_memcpy(reinterpret_cast<char*>(&value) + at, &word, bytes);
    }
    return value;
  }
  template <class T>
  T shfl_down(T value, unsigned delta) const {
    return shfl(value, thread_rank() + (thread_rank() + delta < size() ? delta : 0));
  }
  template <class T>
  T shfl_up(T value, unsigned delta) const {
    return shfl(value, thread_rank() - (thread_rank() >= delta ? delta : 0));
  }
  template <class T>
  T shfl_xor(T value, unsigned bits) const {
    return shfl(value, thread_rank() ^ bits);
  }

  int any(int vote) const { return ballot(vote) != 0; }
  int all(int vote) const { return ballot(!vote) == 0; }
  unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes_, vote)); }
  template <class T>
  unsigned match_any(T value) const {
    return by_rank(__match_any_sync(lanes_, value));
  }

 private:
  unsigned by_rank(unsigned by_lane) const {
    if (sort_ != Sort::lanes) gpulab_emulator::lacks("votes in a tile of several warps");
    unsigned bits = 0, rank = 0;
    for (unsigned rest = lanes_; rest != 0; rest &= rest - 1)
      bits |= (by_lane >> (__ffs(rest) - 1) & 1) << rank++;
    return bits;
  }

  unsigned number_, siblings_;
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public coalesced_group {
 public:
  thread_block_tile(const coalesced_group& tile) : coalesced_group(tile) {}

  static constexpr unsigned size() { return Size; }
  static constexpr unsigned num_threads() { return Size; }
};

template <unsigned MostThreads = 1024>
struct block_tile_memory {
  char unused;
};

inline thread_block this_thread_block() { return {}; }
template <unsigned MostThreads>
thread_block this_thread_block(block_tile_memory<MostThreads>&) {
  return {};
}
inline grid_group this_grid() { return {}; }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
inline thread_block_tile<1> this_thread() { return coalesced_group(thread_block(), 1); }

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return coalesced_group(parent, Size);
}
template <class Parent>
coalesced_group tiled_partition(const Parent& parent, unsigned size) {
  return {parent, size};
}
template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
  return coalesced_group(__match_any_sync(parent.lanes(), label));
}
inline coalesced_group binary_partition(const coalesced_group& parent, bool side) {
  return labeled_partition(parent, side);
}

template <class Group>
void sync(const Group& group) {
  group.sync();
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(arguments...);
}

}  // namespace cooperative_groups
#endif
