// WMMA. Which lane holds which element of a fragment is unspecified. Here each holds a run of them.
#pragma once

#include "half.h"

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
namespace precision {
struct tf32;
}
enum layout_t : std::uint8_t { mem_row_major, mem_col_major };

template <class Use, int M, int N, int K, class T, class Layout = void>
struct fragment {
  using element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  using storage_element_type = element_type;

  static constexpr int rows = std::is_same_v<Use, matrix_b> ? K : M,
                       columns = std::is_same_v<Use, matrix_a> ? K : N;
  static constexpr bool by_columns = std::is_same_v<Layout, col_major>;
  static constexpr int num_elements = rows * columns / 32, num_storage_elements = num_elements;

  element_type x[num_elements];
};

namespace detail {

// Calls move(element, offset, count) for the lane's runs of elements that lie together in memory.
template <class Fragment, class Move>
void for_each_run(unsigned stride, bool is_transposed, Move move) {
  constexpr int length = Fragment::by_columns ? Fragment::rows : Fragment::columns,
                count = Fragment::num_elements;
  const size_t first = gpulab_emulator::lane_id() * count, line = first / length,
               along = first % length;
  if (!is_transposed) return move(0, line * stride + along, count);
  for (int e = 0; e < count; ++e) move(e, (along + e) * stride + line, 1);
}

template <class T>
void move(T* to, const T* from, int count) {
  if constexpr (gpulab_emulator::is_checked) {
    gpulab_emulator::move_fragment(to, from, count * sizeof(T));
  } else {
    __builtin_memcpy(to, from, count * sizeof(T));
  }
}

template <class T>
constexpr gpulab_emulator::MatrixProduct::Element element_of() {
  using Element = gpulab_emulator::MatrixProduct::Element;
  if (std::is_same_v<T, half>) return Element::half;
  if (std::is_same_v<T, __nv_bfloat16>) return Element::bfloat16;
  if (std::is_floating_point_v<T>) return sizeof(T) == 8 ? Element::precise : Element::real;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? Element::int8 : Element::uint8;
  return Element::int32;
}

}  // namespace detail

inline float __float_to_tf32(float value) {
  return __uint_as_float((__float_as_uint(value) + 0x1000) & ~0x1fffU);
}

template <class Fragment, class T>
void fill_fragment(Fragment& target, const T& value) {
  for (auto& element : target.x) element = static_cast<typename Fragment::element_type>(value);
}

template <class Use, int M, int N, int K, class T, class Layout>
void load_matrix_sync(fragment<Use, M, N, K, T, Layout>& target,
                      const typename fragment<Use, M, N, K, T, Layout>::element_type* matrix,
                      unsigned stride, layout_t layout = mem_row_major) {
  using Fragment = fragment<Use, M, N, K, T, Layout>;
  __syncwarp();
  // A GPU loads whole words. For rows that start inside one, it silently gives wrong values.
  if (stride * sizeof *matrix % sizeof(int) != 0)
    (void)*reinterpret_cast<const volatile int*>(matrix + stride);
  detail::for_each_run<Fragment>(
      stride, layout == mem_col_major,
      [&](int e, size_t offset, int count) { detail::move(target.x + e, matrix + offset, count); });
}

template <int M, int N, int K, class T>
void store_matrix_sync(T* matrix, const fragment<accumulator, M, N, K, T>& source, unsigned stride,
                       layout_t layout) {
  using Fragment = fragment<accumulator, M, N, K, T>;
  __syncwarp();
  detail::for_each_run<Fragment>(
      stride, layout == mem_col_major,
      [&](int e, size_t offset, int count) { detail::move(matrix + offset, source.x + e, count); });
  __syncwarp();
}

template <int M, int N, int K, class Result, class Factor, class LayoutA, class LayoutB,
          class Addend>
void mma_sync(fragment<accumulator, M, N, K, Result>& d,
              const fragment<matrix_a, M, N, K, Factor, LayoutA>& a,
              const fragment<matrix_b, M, N, K, Factor, LayoutB>& b,
              const fragment<accumulator, M, N, K, Addend>& c, bool = false) {
  gpulab_emulator::multiply({M, N, K, detail::element_of<std::decay_t<decltype(a.x[0])>>(),
                             detail::element_of<Addend>(), detail::element_of<Result>(),
                             std::is_same_v<LayoutA, col_major>, std::is_same_v<LayoutB, col_major>,
                             a.x, b.x, c.x, d.x});
}

}  // namespace nvcuda::wmma
