// Thrust's reductions, scans, sorts and selections.
#pragma once

#include "elementwise.h"

namespace thrust {
namespace detail {

// `work` may change the values, and returns what the host is to get.
template <class Value, class In, class Work>
auto answer_from(Policy policy, In first, Count count, Work work) {
  using Answer = decltype(work(static_cast<Value*>(nullptr), count));
  const Staged<Value> values(policy, first, count);
  const Staged<Answer> answer(policy, 1);
  in_sequence(policy, [=, data = values.data(), cell = answer.data()]() mutable {
    ::new (static_cast<void*>(cell)) Answer(work(data, count));
  });
  return answer.fetch();
}

// `work` changes the values in place, and returns how many of them are to be stored. So does this.
template <class Value, class In, class Out, class Work>
Count rework(Policy policy, In first, Count count, Out result, Work work) {
  const Staged<Value> values(policy, first, count);
  const Staged<Count> kept(policy, 1);
  in_sequence(policy, [=, data = values.data(), cell = kept.data()]() mutable {
    *cell = work(data, count);
  });
  values.store(result, kept.data());
  return policy.waits ? kept.fetch() : count;
}

template <class Keys, class Values>
using KeyAndValue = tuple<ValueOf<Keys>, ValueOf<Values>>;

// For those whose result the host needs.
inline Policy waiting(Policy policy) { return {policy.is_for_gpu, true, policy.stream}; }

}  // namespace detail

template <class In, class T = detail::ValueOf<In>, class Combine = plus<T>>
T reduce(Policy policy, In first, In last, T initial = T(), Combine combine = {}) {
  return detail::answer_from<T>(
      policy, first, last - first, [=](T* values, detail::Count count) mutable {
        return gpulab_emulator::fold_in_place(values, count, initial, combine);
      });
}

template <class In, class Function, class T, class Combine>
T transform_reduce(Policy policy, In first, In last, Function function, T initial,
                   Combine combine) {
  return thrust::reduce(policy, make_transform_iterator(first, function),
                        make_transform_iterator(last, function), initial, combine);
}

template <class In, class Second, class T, class Combine = plus<T>, class Multiply = multiplies<T>>
T inner_product(Policy policy, In first, In last, Second second, T initial, Combine combine = {},
                Multiply multiply = {}) {
  const auto pairs = make_zip_iterator(first, second);
  return thrust::transform_reduce(policy, pairs, pairs + (last - first),
                                  make_zip_function(multiply), initial, combine);
}

template <class In, class Test>
detail::Count count_if(Policy policy, In first, In last, Test test) {
  return thrust::transform_reduce(
      policy, first, last, [=](auto& value) mutable { return test(value) ? 1 : 0; },
      detail::Count{0}, plus<>());
}

template <class In, class T>
detail::Count count(Policy policy, In first, In last, T wanted) {
  return thrust::count_if(policy, first, last, placeholders::_1 == wanted);
}

template <class In, class Test>
In find_if(Policy policy, In first, In last, Test test) {
  return first + detail::answer_from<bool>(policy, make_transform_iterator(first, test),
                                           last - first, [](bool* hits, detail::Count count) {
                                             return std::find(hits, hits + count, true) - hits;
                                           });
}

template <class In, class T>
In find(Policy policy, In first, In last, T wanted) {
  return thrust::find_if(policy, first, last, placeholders::_1 == wanted);
}
template <class In, class Test>
bool any_of(Policy policy, In first, In last, Test test) {
  return thrust::count_if(policy, first, last, test) > 0;
}
template <class In, class Test>
bool all_of(Policy policy, In first, In last, Test test) {
  return thrust::count_if(policy, first, last, test) == last - first;
}
template <class In, class Test>
bool none_of(Policy policy, In first, In last, Test test) {
  return !thrust::any_of(policy, first, last, test);
}
template <class In, class Second, class Same = equal_to<>>
bool equal(Policy policy, In first, In last, Second second, Same same = {}) {
  return thrust::inner_product(policy, first, last, second, true, logical_and<>(), same);
}

template <class In, class Before = less<>>
In min_element(Policy policy, In first, In last, Before before = {}) {
  return first + detail::answer_from<detail::ValueOf<In>>(
                     policy, first, last - first, [=](auto* values, detail::Count count) {
                       return std::min_element(values, values + count, before) - values;
                     });
}

template <class In, class Before = less<>>
In max_element(Policy policy, In first, In last, Before before = {}) {
  return thrust::min_element(policy, first, last,
                             [=](const auto& a, const auto& b) mutable { return before(b, a); });
}

template <class In, class Before = less<>>
pair<In, In> minmax_element(Policy policy, In first, In last, Before before = {}) {
  return {thrust::min_element(policy, first, last, before),
          thrust::max_element(policy, first, last, before)};
}

template <class In, class Before = less<>>
bool is_sorted(Policy policy, In first, In last, Before before = {}) {
  return detail::answer_from<detail::ValueOf<In>>(
      policy, first, last - first, [=](auto* values, detail::Count count) {
        return std::is_sorted(values, values + count, before);
      });
}

template <class In, class Out, class Combine = plus<>>
Out inclusive_scan(Policy policy, In first, In last, Out result, Combine combine = {}) {
  return result +
         detail::rework<detail::ValueOf<In>>(
             policy, first, last - first, result, [=](auto* values, detail::Count count) mutable {
               // In rounds, as a GPU does it, so that floats lose as little.
               for (detail::Count width = 1; width < count; width *= 2) {
                 for (detail::Count start = width; start < count; start += 2 * width) {
                   for (detail::Count i = start; i < std::min(start + width, count); ++i)
                     values[i] = combine(values[start - 1], values[i]);
                 }
               }
               return count;
             });
}

template <class In, class Out, class T = detail::ValueOf<In>, class Combine = plus<>>
Out exclusive_scan(Policy policy, In first, In last, Out result, T initial = T(),
                   Combine combine = {}) {
  const auto shifted = make_transform_iterator(
      counting_iterator<detail::Count>(0),
      [=](detail::Count i) { return i == 0 ? initial : T(detail::element(first, i - 1)); });
  return thrust::inclusive_scan(policy, shifted, shifted + (last - first), result, combine);
}

template <class In, class Out, class Function, class Combine>
Out transform_inclusive_scan(Policy policy, In first, In last, Out result, Function function,
                             Combine combine) {
  return thrust::inclusive_scan(policy, make_transform_iterator(first, function),
                                make_transform_iterator(last, function), result, combine);
}

template <class Keys, class Values, class Out, class Same = equal_to<>, class Combine = plus<>>
Out inclusive_scan_by_key(Policy policy, Keys first, Keys last, Values values, Out result,
                          Same same = {}, Combine combine = {}) {
  return result + detail::rework<detail::KeyAndValue<Keys, Values>>(
                      policy, make_zip_iterator(first, values), last - first,
                      make_zip_iterator(make_discard_iterator(), result),
                      [=](auto* pairs, detail::Count count) mutable {
                        for (detail::Count i = 1; i < count; ++i) {
                          if (same(get<0>(pairs[i - 1]), get<0>(pairs[i])))
                            get<1>(pairs[i]) = combine(get<1>(pairs[i - 1]), get<1>(pairs[i]));
                        }
                        return count;
                      });
}

template <class Keys, class Values, class Out, class T = detail::ValueOf<Values>,
          class Same = equal_to<>, class Combine = plus<>>
Out exclusive_scan_by_key(Policy policy, Keys first, Keys last, Values values, Out result,
                          T initial = T(), Same same = {}, Combine combine = {}) {
  const auto shifted =
      make_transform_iterator(counting_iterator<detail::Count>(0), [=](detail::Count i) mutable {
        return i == 0 || !same(detail::element(first, i - 1), detail::element(first, i))
                   ? initial
                   : T(detail::element(values, i - 1));
      });
  return thrust::inclusive_scan_by_key(policy, first, last, shifted, result, same, combine);
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Same = equal_to<>,
          class Combine = plus<>>
pair<KeysOut, ValuesOut> reduce_by_key(Policy policy, Keys first, Keys last, Values values,
                                       KeysOut keys_out, ValuesOut values_out, Same same = {},
                                       Combine combine = {}) {
  const detail::Count runs = detail::rework<detail::KeyAndValue<Keys, Values>>(
      detail::waiting(policy), make_zip_iterator(first, values), last - first,
      make_zip_iterator(keys_out, values_out), [=](auto* pairs, detail::Count count) mutable {
        detail::Count kept = 0;
        for (detail::Count i = 0; i < count; ++i) {
          if (kept > 0 && same(get<0>(pairs[kept - 1]), get<0>(pairs[i]))) {
            get<1>(pairs[kept - 1]) = combine(get<1>(pairs[kept - 1]), get<1>(pairs[i]));
          } else {
            pairs[kept++] = pairs[i];
          }
        }
        return kept;
      });
  return {keys_out + runs, values_out + runs};
}

template <class Keys, class Values, class KeysOut, class ValuesOut, class Same = equal_to<>>
pair<KeysOut, ValuesOut> unique_by_key_copy(Policy policy, Keys first, Keys last, Values values,
                                            KeysOut keys_out, ValuesOut values_out,
                                            Same same = {}) {
  return thrust::reduce_by_key(policy, first, last, values, keys_out, values_out, same,
                               [](auto earlier, auto) { return earlier; });
}

template <class Keys, class Values, class Same = equal_to<>>
pair<Keys, Values> unique_by_key(Policy policy, Keys first, Keys last, Values values,
                                 Same same = {}) {
  return thrust::unique_by_key_copy(policy, first, last, values, first, values, same);
}
template <class In, class Out, class Same = equal_to<>>
Out unique_copy(Policy policy, In first, In last, Out result, Same same = {}) {
  return thrust::unique_by_key_copy(policy, first, last, constant_iterator<char>(), result,
                                    make_discard_iterator(), same)
      .first;
}
template <class In, class Same = equal_to<>>
In unique(Policy policy, In first, In last, Same same = {}) {
  return thrust::unique_copy(policy, first, last, first, same);
}

template <class In, class Before = less<>>
void stable_sort(Policy policy, In first, In last, Before before = {}) {
  detail::rework<detail::ValueOf<In>>(policy, first, last - first, first,
                                      [=](auto* values, detail::Count count) {
                                        std::stable_sort(values, values + count, before);
                                        return count;
                                      });
}

template <class Keys, class Values, class Before = less<>>
void stable_sort_by_key(Policy policy, Keys first, Keys last, Values values, Before before = {}) {
  const auto pairs = make_zip_iterator(first, values);
  thrust::stable_sort(
      policy, pairs, pairs + (last - first),
      [=](const auto& a, const auto& b) mutable { return before(get<0>(a), get<0>(b)); });
}

template <class... Arguments>
void sort(Policy policy, Arguments... arguments) {
  thrust::stable_sort(policy, arguments...);
}
template <class... Arguments>
void sort_by_key(Policy policy, Arguments... arguments) {
  thrust::stable_sort_by_key(policy, arguments...);
}

template <class In, class Second, class Out, class Before = less<>>
Out merge(Policy policy, In first, In last, Second second, Second second_last, Out result,
          Before before = {}) {
  const Out end =
      thrust::copy(policy, second, second_last, thrust::copy(policy, first, last, result));
  thrust::stable_sort(policy, result, end, before);
  return end;
}

template <class In, class Stencil, class Out, class Test>
Out copy_if(Policy policy, In first, In last, Stencil stencil, Out result, Test test) {
  return result + detail::rework<tuple<detail::ValueOf<In>, bool>>(
                      detail::waiting(policy),
                      make_zip_iterator(first, make_transform_iterator(stencil, test)),
                      last - first, make_zip_iterator(result, make_discard_iterator()),
                      [](auto* pairs, detail::Count count) {
                        return std::remove_if(pairs, pairs + count,
                                              [](const auto& pair) { return !get<1>(pair); }) -
                               pairs;
                      });
}

template <class In, class Out, class Test>
Out copy_if(Policy policy, In first, In last, Out result, Test test) {
  return thrust::copy_if(policy, first, last, first, result, test);
}
template <class In, class Out, class Test>
Out remove_copy_if(Policy policy, In first, In last, Out result, Test test) {
  return thrust::copy_if(policy, first, last, result, std::not_fn(test));
}
template <class In, class Stencil, class Test>
In remove_if(Policy policy, In first, In last, Stencil stencil, Test test) {
  return thrust::copy_if(policy, first, last, stencil, first, std::not_fn(test));
}
template <class In, class Test>
In remove_if(Policy policy, In first, In last, Test test) {
  return thrust::remove_if(policy, first, last, first, test);
}
template <class In, class T>
In remove(Policy policy, In first, In last, T unwanted) {
  return thrust::remove_if(policy, first, last, placeholders::_1 == unwanted);
}

template <class In, class Test>
In stable_partition(Policy policy, In first, In last, Test test) {
  thrust::stable_sort(policy, first, last,
                      [=](const auto& a, const auto& b) mutable { return test(a) && !test(b); });
  return first + thrust::count_if(policy, first, last, test);
}
template <class In, class Test>
In partition(Policy policy, In first, In last, Test test) {
  return thrust::stable_partition(policy, first, last, test);
}

namespace detail {

// Of the first element for which `is_before(element, wanted)` is false.
template <class In, class Wanted, class Out, class Test>
Out search_all(Policy policy, In first, In last, Wanted wanted, Wanted wanted_last, Out result,
               Test is_before) {
  return thrust::transform(
      policy, wanted, wanted_last, result, [=, count = last - first](const auto& value) {
        Count low = 0;
        for (Count high = count; low < high;) {
          const Count middle = (low + high) / 2;
          is_before(element(first, middle), value) ? low = middle + 1 : high = middle;
        }
        return low;
      });
}

}  // namespace detail

template <class In, class T>
In lower_bound(Policy policy, In first, In last, T wanted) {
  return thrust::find_if(policy, first, last, placeholders::_1 >= wanted);
}
template <class In, class T>
In upper_bound(Policy policy, In first, In last, T wanted) {
  return thrust::find_if(policy, first, last, placeholders::_1 > wanted);
}
template <class In, class T>
bool binary_search(Policy policy, In first, In last, T wanted) {
  return thrust::find(policy, first, last, wanted) != last;
}
template <class In, class Wanted, class Out>
Out lower_bound(Policy policy, In first, In last, Wanted wanted, Wanted wanted_last, Out result) {
  return detail::search_all(policy, first, last, wanted, wanted_last, result, less<>());
}
template <class In, class Wanted, class Out>
Out upper_bound(Policy policy, In first, In last, Wanted wanted, Wanted wanted_last, Out result) {
  return detail::search_all(policy, first, last, wanted, wanted_last, result, less_equal<>());
}

GPULAB_WITHOUT_POLICY(reduce)
GPULAB_WITHOUT_POLICY(transform_reduce)
GPULAB_WITHOUT_POLICY(inner_product)
GPULAB_WITHOUT_POLICY(count)
GPULAB_WITHOUT_POLICY(count_if)
GPULAB_WITHOUT_POLICY(find)
GPULAB_WITHOUT_POLICY(find_if)
GPULAB_WITHOUT_POLICY(any_of)
GPULAB_WITHOUT_POLICY(all_of)
GPULAB_WITHOUT_POLICY(none_of)
GPULAB_WITHOUT_POLICY(equal)
GPULAB_WITHOUT_POLICY(min_element)
GPULAB_WITHOUT_POLICY(max_element)
GPULAB_WITHOUT_POLICY(minmax_element)
GPULAB_WITHOUT_POLICY(is_sorted)
GPULAB_WITHOUT_POLICY(inclusive_scan)
GPULAB_WITHOUT_POLICY(exclusive_scan)
GPULAB_WITHOUT_POLICY(transform_inclusive_scan)
GPULAB_WITHOUT_POLICY(inclusive_scan_by_key)
GPULAB_WITHOUT_POLICY(exclusive_scan_by_key)
GPULAB_WITHOUT_POLICY(reduce_by_key)
GPULAB_WITHOUT_POLICY(unique)
GPULAB_WITHOUT_POLICY(unique_copy)
GPULAB_WITHOUT_POLICY(unique_by_key)
GPULAB_WITHOUT_POLICY(unique_by_key_copy)
GPULAB_WITHOUT_POLICY(sort)
GPULAB_WITHOUT_POLICY(stable_sort)
GPULAB_WITHOUT_POLICY(sort_by_key)
GPULAB_WITHOUT_POLICY(stable_sort_by_key)
GPULAB_WITHOUT_POLICY(merge)
GPULAB_WITHOUT_POLICY(copy_if)
GPULAB_WITHOUT_POLICY(remove)
GPULAB_WITHOUT_POLICY(remove_if)
GPULAB_WITHOUT_POLICY(remove_copy_if)
GPULAB_WITHOUT_POLICY(partition)
GPULAB_WITHOUT_POLICY(stable_partition)
GPULAB_WITHOUT_POLICY(lower_bound)
GPULAB_WITHOUT_POLICY(upper_bound)
GPULAB_WITHOUT_POLICY(binary_search)

}  // namespace thrust
