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

// Where the lane's element is in memory.
template <class Fragment>
size_t offset_of(int element, unsigned stride, bool is_transposed = false) {
  constexpr int length = Fragment::by_columns ? Fragment::rows : Fragment::columns;
  const size_t number = gpulab_emulator::lane_id() * Fragment::num_elements + element,
               line = number / length, along = number % length;
  return is_transposed ? along * stride + line : line * stride + along;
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
  const size_t first = detail::offset_of<Fragment>(0, stride, layout == mem_col_major),
               step = layout == mem_col_major ? stride : 1;
  for (int e = 0; e < Fragment::num_elements; ++e) target.x[e] = matrix[first + e * step];
}

template <int M, int N, int K, class T>
void store_matrix_sync(T* matrix, const fragment<accumulator, M, N, K, T>& source, unsigned stride,
                       layout_t layout) {
  using Fragment = fragment<accumulator, M, N, K, T>;
  __syncwarp();
  for (int e = 0; e < Fragment::num_elements; ++e)
    matrix[detail::offset_of<Fragment>(e, stride, layout == mem_col_major)] = source.x[e];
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
