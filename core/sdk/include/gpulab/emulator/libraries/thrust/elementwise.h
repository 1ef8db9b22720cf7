// Thrust's algorithms that treat each element by itself.
#pragma once

#include <memory>

#include "functional.h"
#include "iterators.h"

namespace thrust {

using gpulab_emulator::Policy;

inline constexpr Policy host{}, seq{}, device{true};
namespace cuda {
inline constexpr Policy par{true}, par_nosync{true, false};
}

namespace detail {

using gpulab_emulator::for_each_index, gpulab_emulator::in_sequence, gpulab_emulator::Staged;

// Counting iterators alone run on the device.
template <class First, class... Rest>
constexpr Policy policy_for() {
  constexpr bool has_device =
      ((system_of<First>() == System::device) || ... || (system_of<Rest>() == System::device));
  constexpr bool has_pointer = (false || ... || std::is_pointer_v<Rest>);
  return {has_device || (system_of<First>() == System::any && !has_pointer)};
}

}  // namespace detail

// The form with no policy.
#define GPULAB_WITHOUT_POLICY(name)                                                               \
  template <class First, class... Rest, class = std::enable_if_t<!std::is_same_v<First, Policy>>> \
  auto name(First first, Rest... rest) {                                                          \
    return thrust::name(detail::policy_for<First, Rest...>(), first, rest...);                    \
  }

template <class In, class Function>
In for_each(Policy policy, In first, In last, Function function) {
  detail::for_each_index(policy, last - first,
                         [=](detail::Count i) mutable { function(detail::element(first, i)); });
  return last;
}

template <class In, class Function>
In for_each_n(Policy policy, In first, detail::Count count, Function function) {
  return thrust::for_each(policy, first, first + count, function);
}

template <class In, class Out, class Function>
Out transform(Policy policy, In first, In last, Out result, Function function) {
  detail::for_each_index(policy, last - first, [=](detail::Count i) mutable {
    detail::element(result, i) = function(detail::element(first, i));
  });
  return result + (last - first);
}

template <class In, class Second, class Out, class Function>
Out transform(Policy policy, In first, In last, Second second, Out result, Function function) {
  detail::for_each_index(policy, last - first, [=](detail::Count i) mutable {
    detail::element(result, i) = function(detail::element(first, i), detail::element(second, i));
  });
  return result + (last - first);
}

template <class In, class Stencil, class Out, class Function, class Test>
Out transform_if(Policy policy, In first, In last, Stencil stencil, Out result, Function function,
                 Test test) {
  detail::for_each_index(policy, last - first, [=](detail::Count i) mutable {
    if (test(detail::element(stencil, i)))
      detail::element(result, i) = function(detail::element(first, i));
  });
  return result + (last - first);
}

template <class In, class Out, class Function, class Test>
Out transform_if(Policy policy, In first, In last, Out result, Function function, Test test) {
  return thrust::transform_if(policy, first, last, first, result, function, test);
}

template <class Out, class Function>
void tabulate(Policy policy, Out first, Out last, Function function) {
  detail::for_each_index(policy, last - first,
                         [=](detail::Count i) mutable { detail::element(first, i) = function(i); });
}

template <class Out, class T>
void fill(Policy policy, Out first, Out last, T value) {
  thrust::tabulate(policy, first, last, [=](detail::Count) { return value; });
}

template <class Out, class T>
Out fill_n(Policy policy, Out first, detail::Count count, T value) {
  thrust::fill(policy, first, first + count, value);
  return first + count;
}

template <class Out, class Function>
void generate(Policy policy, Out first, Out last, Function function) {
  thrust::tabulate(policy, first, last, [=](detail::Count) mutable { return function(); });
}

template <class Out, class T = detail::ValueOf<Out>>
void sequence(Policy policy, Out first, Out last, T start = 0, T step = 1) {
  thrust::tabulate(policy, first, last, [=](detail::Count i) {
    return static_cast<T>(start + step * static_cast<T>(i));
  });
}

template <class Out, class Test, class T>
void replace_if(Policy policy, Out first, Out last, Test test, T value) {
  thrust::transform_if(policy, first, last, first, [=](const auto&) { return value; }, test);
}

template <class Out, class T>
void replace(Policy policy, Out first, Out last, T old, T value) {
  thrust::replace_if(policy, first, last, [=](const auto& held) { return held == old; }, value);
}

template <class In, class Out>
Out copy(Policy policy, In first, In last, Out result) {
  if (!policy.launches()) return std::copy(first, last, result);
  if constexpr (std::is_void_v<detail::ValueOf<Out>>) {
    gpulab_emulator::lacks("thrust::device with an iterator of the host's");
  } else {
    return thrust::transform(policy, first, last, result, ::cuda::std::identity());
  }
}

// It alone may go from one side to the other.
template <class In, class Out>
Out copy(In first, In last, Out result) {
  using detail::System;
  using Value = detail::ValueOf<In>;
  constexpr System from = detail::system_of<In>(), to = detail::system_of<Out>();
  const detail::Count count = std::distance(first, last);
  if constexpr (from == System::host && to == System::device) {
    const detail::Staged<Value> here(host, count), there(device, count);
    std::uninitialized_copy(first, last, here.data());
    cudaMemcpy(there.data(), here.data(), count * sizeof(Value), cudaMemcpyHostToDevice);
    there.store(result);
    return result + count;
  } else if constexpr (from == System::device && to == System::host) {
    const detail::Staged<Value> there(device, first, count), here(host, count);
    gpulab_emulator::throw_unless_success(
        cudaMemcpy(here.data(), there.data(), count * sizeof(Value), cudaMemcpyDeviceToHost));
    return std::copy_n(here.data(), count, result);
  } else if constexpr (from == System::host || to == System::host) {
    return std::copy(first, last, result);
  } else {
    return thrust::copy(device, first, last, result);
  }
}

template <class In, class Out>
Out copy_n(In first, detail::Count count, Out result) {
  return thrust::copy(first, first + count, result);
}
template <class In, class Out>
Out copy_n(Policy policy, In first, detail::Count count, Out result) {
  return thrust::copy(policy, first, first + count, result);
}

template <class Map, class In, class Out>
Out gather(Policy policy, Map first, Map last, In values, Out result) {
  return thrust::copy(policy, make_permutation_iterator(values, first),
                      make_permutation_iterator(values, last), result);
}

template <class In, class Map, class Out>
void scatter(Policy policy, In first, In last, Map map, Out result) {
  thrust::copy(policy, first, last, make_permutation_iterator(result, map));
}

template <class Out>
void reverse(Policy policy, Out first, Out last) {
  detail::Staged<detail::ValueOf<Out>>(policy, first, last - first)
      .store(reverse_iterator<Out>(last));
}

template <class In, class Out, class Subtract = minus<>>
Out adjacent_difference(Policy policy, In first, In last, Out result, Subtract subtract = {}) {
  const detail::Staged<detail::ValueOf<In>> values(policy, first, last - first);
  thrust::tabulate(policy, result, result + (last - first),
                   [=, data = values.data()](detail::Count i) mutable -> detail::ValueOf<Out> {
                     if (i == 0) return data[0];
                     return subtract(data[i], data[i - 1]);
                   });
  return result + (last - first);
}

GPULAB_WITHOUT_POLICY(for_each)
GPULAB_WITHOUT_POLICY(for_each_n)
GPULAB_WITHOUT_POLICY(transform)
GPULAB_WITHOUT_POLICY(transform_if)
GPULAB_WITHOUT_POLICY(tabulate)
GPULAB_WITHOUT_POLICY(fill)
GPULAB_WITHOUT_POLICY(fill_n)
GPULAB_WITHOUT_POLICY(generate)
GPULAB_WITHOUT_POLICY(sequence)
GPULAB_WITHOUT_POLICY(replace)
GPULAB_WITHOUT_POLICY(replace_if)
GPULAB_WITHOUT_POLICY(gather)
GPULAB_WITHOUT_POLICY(scatter)
GPULAB_WITHOUT_POLICY(reverse)
GPULAB_WITHOUT_POLICY(adjacent_difference)

}  // namespace thrust
