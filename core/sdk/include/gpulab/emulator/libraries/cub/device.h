// CUB's algorithms for a whole device. Each is queued on its stream, and the host does not wait.
#pragma once

#include "../thrust/sequential.h"

namespace cub {

template <class Key, class Value>
struct KeyValuePair {
  Key key;
  Value value;
};

template <class T>
struct DoubleBuffer {
  DoubleBuffer() = default;
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[selector ^ 1]; }

  T* d_buffers[2] = {};
  int selector = 0;
};

namespace detail {

using gpulab_emulator::Count, gpulab_emulator::element, gpulab_emulator::Policy,
    gpulab_emulator::Staged, gpulab_emulator::ValueOf;

// With no storage, a call only says how much it needs. That storage is filled, so that its misuse
// shows.
template <class Work>
cudaError_t with_storage(void* storage, size_t& bytes, cudaStream_t stream, Work work) {
  constexpr size_t needed = 256;
  if (!storage) {
    bytes = needed;
    return cudaSuccess;
  }
  if (const cudaError_t error = cudaMemsetAsync(storage, 0, std::max(bytes, needed), stream))
    return error;
  gpulab_emulator::note_library_call("cub");
  work(Policy{true, false, stream});
  return cudaSuccess;
}

// `work` takes the values, and its result is stored.
template <class Value, class In, class Out, class Work>
void store_answer(Policy policy, In first, Count count, Out result, Work work) {
  const Staged<Value> values(policy, first, count);
  const Staged<decltype(work(values.data()))> answer(policy, 1);
  gpulab_emulator::in_sequence(
      policy, [=, data = values.data(), cell = answer.data()]() mutable { *cell = work(data); });
  answer.store(result);
}

template <class In, class Flags, class Out, class Total>
void select(Policy policy, In first, Flags flags, Out result, Total total, Count count) {
  const Staged<std::tuple<ValueOf<In>, bool>> pairs(policy, thrust::make_zip_iterator(first, flags),
                                                    count);
  const Staged<Count> kept(policy, 1);
  gpulab_emulator::in_sequence(policy, [=, data = pairs.data(), cell = kept.data()] {
    *cell =
        std::remove_if(data, data + count, [](const auto& pair) { return !std::get<1>(pair); }) -
        data;
  });
  pairs.store(thrust::make_zip_iterator(result, thrust::make_discard_iterator()), kept.data());
  kept.store(total);
}

template <class Key>
auto digits_of(Key key, int begin_bit, int end_bit) {
  if constexpr (std::is_integral_v<Key>) {
    constexpr int bits = 8 * sizeof(Key);
    using Bits = std::make_unsigned_t<Key>;
    const auto ordered = static_cast<Bits>(static_cast<Bits>(key) -
                                           static_cast<Bits>(std::numeric_limits<Key>::min()));
    return static_cast<Bits>(ordered << (bits - end_bit)) >> (bits - end_bit + begin_bit);
  } else {
    return key;
  }
}

}  // namespace detail

#define GPULAB_STORAGE void *storage, size_t &bytes

struct DeviceReduce {
  template <class In, class Out, class Combine, class T>
  static cudaError_t Reduce(GPULAB_STORAGE, In first, Out result, detail::Count count,
                            Combine combine, T initial, cudaStream_t stream = nullptr) {
    using Sum = std::decay_t<decltype(combine(initial, std::declval<detail::ValueOf<In>>()))>;
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      detail::store_answer<Sum>(policy, first, count, result, [=](Sum* values) mutable {
        return gpulab_emulator::fold_in_place<Sum>(values, count, initial, combine);
      });
    });
  }
  template <class In, class Out>
  static cudaError_t Sum(GPULAB_STORAGE, In first, Out result, detail::Count count,
                         cudaStream_t stream = nullptr) {
    return Reduce(storage, bytes, first, result, count, std::plus<>(), detail::ValueOf<Out>(),
                  stream);
  }
  template <class In, class Out>
  static cudaError_t Min(GPULAB_STORAGE, In first, Out result, detail::Count count,
                         cudaStream_t stream = nullptr) {
    return Reduce(storage, bytes, first, result, count, cuda::minimum<>(),
                  std::numeric_limits<detail::ValueOf<In>>::max(), stream);
  }
  template <class In, class Out>
  static cudaError_t Max(GPULAB_STORAGE, In first, Out result, detail::Count count,
                         cudaStream_t stream = nullptr) {
    return Reduce(storage, bytes, first, result, count, cuda::maximum<>(),
                  std::numeric_limits<detail::ValueOf<In>>::lowest(), stream);
  }
  template <class In, class... Rest>
  static cudaError_t ArgMin(GPULAB_STORAGE, In first, Rest... rest) {
    return find_best<std::less<>>(storage, bytes, first, rest...);
  }
  template <class In, class... Rest>
  static cudaError_t ArgMax(GPULAB_STORAGE, In first, Rest... rest) {
    return find_best<std::greater<>>(storage, bytes, first, rest...);
  }

 private:
  template <class Beats, class In, class Value, class Index>
  static cudaError_t find_best(GPULAB_STORAGE, In first, Value* value, Index* index,
                               detail::Count count, cudaStream_t stream = nullptr) {
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      detail::store_answer<Value>(
          policy, first, count, thrust::make_zip_iterator(value, index), [=](Value* values) {
            const Value* best = std::min_element(values, values + count, Beats());
            return std::tuple<Value, Index>(*best, best - values);
          });
    });
  }
  template <class Beats, class In, class Index, class Value>
  static cudaError_t find_best(GPULAB_STORAGE, In first, KeyValuePair<Index, Value>* best,
                               detail::Count count, cudaStream_t stream = nullptr) {
    return find_best<Beats>(storage, bytes, first, best ? &best->value : nullptr,
                            best ? &best->key : nullptr, count, stream);
  }
};

struct DeviceScan {
  template <class In, class Out, class Combine>
  static cudaError_t InclusiveScan(GPULAB_STORAGE, In first, Out result, Combine combine,
                                   detail::Count count, cudaStream_t stream = nullptr) {
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      thrust::inclusive_scan(policy, first, first + count, result, combine);
    });
  }
  template <class In, class Out, class Combine, class T>
  static cudaError_t ExclusiveScan(GPULAB_STORAGE, In first, Out result, Combine combine, T initial,
                                   detail::Count count, cudaStream_t stream = nullptr) {
    using Sum = std::decay_t<decltype(combine(initial, std::declval<detail::ValueOf<In>>()))>;
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      thrust::exclusive_scan(policy, first, first + count, result, Sum(initial), combine);
    });
  }
  template <class In, class Out>
  static cudaError_t InclusiveSum(GPULAB_STORAGE, In first, Out result, detail::Count count,
                                  cudaStream_t stream = nullptr) {
    return InclusiveScan(storage, bytes, first, result, std::plus<>(), count, stream);
  }
  template <class In, class Out>
  static cudaError_t ExclusiveSum(GPULAB_STORAGE, In first, Out result, detail::Count count,
                                  cudaStream_t stream = nullptr) {
    return ExclusiveScan(storage, bytes, first, result, std::plus<>(), detail::ValueOf<In>(), count,
                         stream);
  }
};

// NOLINTBEGIN(bugprone-macro-parentheses): names and an operator
#define GPULAB_RADIX_SORT(Keys, Pairs, before)                                                   \
  template <class Key, class Value>                                                              \
  static cudaError_t Pairs(GPULAB_STORAGE, const Key* keys, Key* keys_out, const Value* values,  \
                           Value* values_out, detail::Count count, int begin_bit = 0,            \
                           int end_bit = 8 * sizeof(Key), cudaStream_t stream = nullptr) {       \
    return sort<before>(storage, bytes, keys, keys_out, values, values_out, count, begin_bit,    \
                        end_bit, stream);                                                        \
  }                                                                                              \
  template <class Key>                                                                           \
  static cudaError_t Keys(GPULAB_STORAGE, const Key* keys, Key* keys_out, detail::Count count,   \
                          int begin_bit = 0, int end_bit = 8 * sizeof(Key),                      \
                          cudaStream_t stream = nullptr) {                                       \
    return sort<before>(storage, bytes, keys, keys_out, thrust::constant_iterator<char>(),       \
                        thrust::make_discard_iterator(), count, begin_bit, end_bit, stream);     \
  }                                                                                              \
  template <class Key, class... Rest>                                                            \
  static cudaError_t Keys(GPULAB_STORAGE, DoubleBuffer<Key>& keys, Rest... rest) {               \
    if (storage) keys.selector ^= 1;                                                             \
    return Keys(storage, bytes, keys.Alternate(), keys.Current(), rest...);                      \
  }                                                                                              \
  template <class Key, class Value, class... Rest>                                               \
  static cudaError_t Pairs(GPULAB_STORAGE, DoubleBuffer<Key>& keys, DoubleBuffer<Value>& values, \
                           Rest... rest) {                                                       \
    if (storage) keys.selector ^= 1, values.selector ^= 1;                                       \
    return Pairs(storage, bytes, keys.Alternate(), keys.Current(), values.Alternate(),           \
                 values.Current(), rest...);                                                     \
  }
// NOLINTEND(bugprone-macro-parentheses)

class DeviceRadixSort {
 public:
  GPULAB_RADIX_SORT(SortKeys, SortPairs, std::less<>)
  GPULAB_RADIX_SORT(SortKeysDescending, SortPairsDescending, std::greater<>)

 private:
  template <class Before, class Key, class Values, class ValuesOut>
  static cudaError_t sort(GPULAB_STORAGE, const Key* keys, Key* keys_out, Values values,
                          ValuesOut values_out, detail::Count count, int begin_bit, int end_bit,
                          cudaStream_t stream) {
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      thrust::detail::rework<std::tuple<Key, detail::ValueOf<Values>>>(
          policy, thrust::make_zip_iterator(keys, values), count,
          thrust::make_zip_iterator(keys_out, values_out), [=](auto* pairs, detail::Count) {
            std::stable_sort(pairs, pairs + count, [=](const auto& a, const auto& b) {
              return Before()(detail::digits_of(std::get<0>(a), begin_bit, end_bit),
                              detail::digits_of(std::get<0>(b), begin_bit, end_bit));
            });
            return count;
          });
    });
  }
};

struct DeviceSelect {
  template <class In, class Flags, class Out, class Total>
  static cudaError_t Flagged(GPULAB_STORAGE, In first, Flags flags, Out result, Total total,
                             detail::Count count, cudaStream_t stream = nullptr) {
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      detail::select(policy, first, flags, result, total, count);
    });
  }
  template <class In, class Out, class Total, class Test>
  static cudaError_t If(GPULAB_STORAGE, In first, Out result, Total total, detail::Count count,
                        Test test, cudaStream_t stream = nullptr) {
    return Flagged(storage, bytes, first, thrust::make_transform_iterator(first, test), result,
                   total, count, stream);
  }
  template <class In, class Out, class Total>
  static cudaError_t Unique(GPULAB_STORAGE, In first, Out result, Total total, detail::Count count,
                            cudaStream_t stream = nullptr) {
    const auto is_new = [=](detail::Count i) {
      return i == 0 || !(detail::element(first, i - 1) == detail::element(first, i));
    };
    return Flagged(
        storage, bytes, first,
        thrust::make_transform_iterator(thrust::counting_iterator<detail::Count>(), is_new), result,
        total, count, stream);
  }
};

struct DeviceHistogram {
  template <class In, class Counter, class Level>
  static cudaError_t HistogramEven(GPULAB_STORAGE, In first, Counter* bins, int levels, Level low,
                                   Level high, detail::Count count, cudaStream_t stream = nullptr) {
    return detail::with_storage(storage, bytes, stream, [&](detail::Policy policy) {
      thrust::fill_n(policy, bins, levels - 1, 0);
      thrust::for_each_n(policy, first, count, [=](auto sample) {
        if (sample >= low && sample < high)
          atomicAdd(bins + static_cast<int>(static_cast<double>(sample - low) * (levels - 1) /
                                            (high - low)),
                    Counter{1});
      });
    });
  }
};

struct DeviceTransform {
  template <class... In, class Out, class Function>
  static cudaError_t Transform(std::tuple<In...> inputs, Out result, detail::Count count,
                               Function function, cudaStream_t stream = nullptr) {
    gpulab_emulator::note_library_call("cub");
    const auto first = thrust::make_zip_iterator(inputs);
    thrust::transform(detail::Policy{true, false, stream}, first, first + count, result,
                      thrust::make_zip_function(function));
    return cudaSuccess;
  }
  template <class In, class Out, class Function>
  static cudaError_t Transform(In first, Out result, detail::Count count, Function function,
                               cudaStream_t stream = nullptr) {
    return Transform(std::make_tuple(first), result, count, function, stream);
  }
};

}  // namespace cub
