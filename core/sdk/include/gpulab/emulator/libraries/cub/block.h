// CUB's collectives for a block or a warp. Those of a block use their storage as CUB's do, with no
// barrier at the end, so a second use with none between is a race here too.
#pragma once

#include "../cooperative_reductions.h"
#include "../cuda_std.h"

namespace cub {

// NOLINTBEGIN(performance-enum-size): CUB's are ints
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE
};
// NOLINTEND(performance-enum-size)

struct GPULAB_RETIRED(Sum) Sum : std::plus<> {};
struct GPULAB_RETIRED(Min) Min : cuda::minimum<> {};
struct GPULAB_RETIRED(Max) Max : cuda::maximum<> {};

namespace detail {

using cooperative_groups::detail::rank_in_block;

template <class T, int Count>
struct SharedValues {
  T& operator[](int index) { return reinterpret_cast<T*>(bytes)[index]; }

  alignas(T) char bytes[Count * sizeof(T)];
};

struct NoStorage {
  char unused;
};

template <class T, int Items, class Combine>
T fold_items(T (&items)[Items], Combine combine) {
  T total = items[0];
  for (int item = 1; item < Items; ++item) total = combine(total, items[item]);
  return total;
}

template <int Threads, int Items>
int place_of(int item, bool is_striped) {
  return is_striped ? item * Threads + rank_in_block() : rank_in_block() * Items + item;
}

}  // namespace detail

template <class T, int Lanes = 32>
class WarpScan {
 public:
  using TempStorage = detail::NoStorage;
  explicit WarpScan(TempStorage&) {}

  template <class Combine>
  void InclusiveScan(T value, T& result, Combine combine) {
    result = cooperative_groups::inclusive_scan(warp_, value, combine);
  }
  void InclusiveSum(T value, T& result) { InclusiveScan(value, result, std::plus<>()); }
  void ExclusiveSum(T value, T& result) {
    result = cooperative_groups::exclusive_scan(warp_, value);
  }

 private:
  cooperative_groups::coalesced_group warp_{cooperative_groups::this_thread_block(), Lanes};
};

// As in CUB, only the first thread's result is of any use.
template <class T, int Lanes = 32>
class WarpReduce {
 public:
  using TempStorage = detail::NoStorage;
  explicit WarpReduce(TempStorage&) {}

  template <class Combine>
  T Reduce(T value, Combine combine, int valid = Lanes) {
    for (int distance = 1; distance < Lanes; distance *= 2) {
      const T later = warp_.shfl_down(value, distance);
      if (static_cast<int>(warp_.thread_rank()) + distance < valid) value = combine(value, later);
    }
    return value;
  }
  T Sum(T value, int valid = Lanes) { return Reduce(value, std::plus<>(), valid); }

 private:
  cooperative_groups::coalesced_group warp_{cooperative_groups::this_thread_block(), Lanes};
};

template <class T, int X, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Y = 1, int Z = 1>
class BlockReduce {
 public:
  using TempStorage = detail::SharedValues<T, X * Y * Z>;
  explicit BlockReduce(TempStorage& storage) : values_(storage) {}

  template <class Combine>
  T Reduce(T value, Combine combine, int valid = X * Y * Z) {
    values_[detail::rank_in_block()] = value;
    __syncthreads();
    if (detail::rank_in_block() != 0) return value;
    for (int other = 1; other < std::min(valid, X * Y * Z); ++other)
      value = combine(value, values_[other]);
    return value;
  }
  template <int Items, class Combine>
  T Reduce(T (&items)[Items], Combine combine) {
    return Reduce(detail::fold_items(items, combine), combine);
  }
  T Sum(T value, int valid = X * Y * Z) { return Reduce(value, std::plus<>(), valid); }
  template <int Items>
  T Sum(T (&items)[Items]) {
    return Reduce(items, std::plus<>());
  }

 private:
  TempStorage& values_;
};

template <class T, int X, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Y = 1, int Z = 1>
class BlockScan {
 public:
  using TempStorage = detail::SharedValues<T, X * Y * Z>;
  explicit BlockScan(TempStorage& storage) : values_(storage) {}

  // `total` is that of the whole block.
  template <int Items, class Combine>
  void InclusiveScan(T (&items)[Items], T (&results)[Items], Combine combine, T& total) {
    total = scan(detail::fold_items(items, combine), combine);
    const int rank = detail::rank_in_block();
    results[0] = rank == 0 ? items[0] : combine(values_[rank - 1], items[0]);
    for (int item = 1; item < Items; ++item)
      results[item] = combine(results[item - 1], items[item]);
  }
  template <int Items, class Combine>
  void ExclusiveScan(T (&items)[Items], T (&results)[Items], T running, Combine combine, T& total) {
    total = scan(detail::fold_items(items, combine), combine);
    if (const int rank = detail::rank_in_block(); rank > 0)
      running = combine(running, values_[rank - 1]);
    for (int item = 0; item < Items; ++item)
      results[item] = std::exchange(running, combine(running, items[item]));
  }
  template <class Combine>
  void InclusiveScan(T value, T& result, Combine combine, T& total) {
    InclusiveScan(as_array(value), as_array(result), combine, total);
  }
  template <class Combine>
  void ExclusiveScan(T value, T& result, T initial, Combine combine, T& total) {
    ExclusiveScan(as_array(value), as_array(result), initial, combine, total);
  }

  template <class In, class Out, class Combine>
  void InclusiveScan(In&& in, Out& out, Combine combine) {
    InclusiveScan(in, out, combine, unwanted_);
  }
  template <class In, class Out, class Combine>
  void ExclusiveScan(In&& in, Out& out, T initial, Combine combine) {
    ExclusiveScan(in, out, initial, combine, unwanted_);
  }
  template <class In, class Out, class... Total>
  void InclusiveSum(In&& in, Out& out, Total&... total) {
    InclusiveScan(in, out, std::plus<>(), total...);
  }
  template <class In, class Out, class... Total>
  void ExclusiveSum(In&& in, Out& out, Total&... total) {
    ExclusiveScan(in, out, T(), std::plus<>(), total...);
  }

 private:
  static auto& as_array(T& value) { return *reinterpret_cast<T(*)[1]>(&value); }

  template <class Combine>
  T scan(T value, Combine combine) {
    values_[detail::rank_in_block()] = value;
    __syncthreads();
    for (int other = 1; detail::rank_in_block() == 0 && other < X * Y * Z; ++other)
      values_[other] = combine(values_[other - 1], values_[other]);
    __syncthreads();
    return values_[X * Y * Z - 1];
  }

  TempStorage& values_;
  T unwanted_;
};

template <class T, int Threads, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT>
struct BlockLoad {
  using TempStorage = detail::NoStorage;
  BlockLoad() = default;
  explicit BlockLoad(TempStorage&) {}

  template <class In>
  void Load(In first, T (&items)[Items], int valid = Threads * Items) {
    for (int item = 0; item < Items; ++item) {
      const int place = detail::place_of<Threads, Items>(item, Algorithm == BLOCK_LOAD_STRIPED);
      if (place < valid) items[item] = first[place];
    }
  }
  template <class In, class Filler>
  void Load(In first, T (&items)[Items], int valid, Filler filler) {
    for (T& item : items) item = filler;
    Load(first, items, valid);
  }
};

template <class T, int Threads, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT>
struct BlockStore {
  using TempStorage = detail::NoStorage;
  BlockStore() = default;
  explicit BlockStore(TempStorage&) {}

  template <class Out>
  void Store(Out first, T (&items)[Items], int valid = Threads * Items) {
    for (int item = 0; item < Items; ++item) {
      const int place = detail::place_of<Threads, Items>(item, Algorithm == BLOCK_STORE_STRIPED);
      if (place < valid) first[place] = items[item];
    }
  }
};

}  // namespace cub
