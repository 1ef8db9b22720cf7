#include "emulator/executor/matrix_product.hpp"

#include <gpulab/emulator/parts/narrow_floats.h>

#include <array>
#include <functional>

namespace gpulab::emulator {
namespace {

using gpulab_emulator::MatrixProduct;
using Element = MatrixProduct::Element;

constexpr int most_elements = 512;

const MatrixProduct& share_of(const Thread& lane) {
  return *reinterpret_cast<const MatrixProduct*>(bytes_at(lane.value));
}

const std::array<float, 65536>& values_of_halves() {
  static const auto values = [] {
    std::array<float, 65536> all{};
    for (std::size_t bits = 0; bits < all.size(); ++bits)
      all[bits] = gpulab_emulator::HalfFormat::widen(static_cast<std::uint16_t>(bits));
    return all;
  }();
  return values;
}

template <class Stored, class Sum, class Widen = std::identity>
void gather_as(std::span<const Thread> warp, const void* MatrixProduct::* matrix, int count,
               Sum* all, Widen widen = {}) {
  for (const Thread& lane : warp) {
    const auto* run = static_cast<const Stored*>(share_of(lane).*matrix);
    for (int e = 0; e < count / 32; ++e) *all++ = static_cast<Sum>(widen(run[e]));
  }
}

template <class Sum>
void gather(std::span<const Thread> warp, const void* MatrixProduct::* matrix, Element element,
            int count, Sum* all) {
  switch (element) {
    case Element::half:
      return gather_as<std::uint16_t>(
          warp, matrix, count, all,
          [&values = values_of_halves()](std::uint16_t bits) { return values[bits]; });
    case Element::bfloat16:
      return gather_as<std::uint16_t>(warp, matrix, count, all,
                                      gpulab_emulator::BfloatFormat::widen);
    case Element::real: return gather_as<float>(warp, matrix, count, all);
    case Element::precise: return gather_as<double>(warp, matrix, count, all);
    case Element::int8: return gather_as<std::int8_t>(warp, matrix, count, all);
    case Element::uint8: return gather_as<std::uint8_t>(warp, matrix, count, all);
    case Element::int32: return gather_as<std::int32_t>(warp, matrix, count, all);
  }
}

// The width is a constant, so that the compiler keeps a row of sums in vector registers.
template <class Sum, int N>
void add_product(const MatrixProduct& shape, const Sum* a, const Sum* stored_b, Sum* c) {
  std::array<Sum, most_elements> b;
  for (int l = 0; l < shape.k; ++l) {
    for (int j = 0; j < N; ++j)
      b[l * N + j] = stored_b[shape.b_by_columns ? j * shape.k + l : l * N + j];
  }
  for (int i = 0; i < shape.m; ++i) {
    std::array<Sum, N> row;
    std::copy_n(c + i * N, N, row.begin());
    for (int l = 0; l < shape.k; ++l) {
      const Sum factor = a[shape.a_by_columns ? l * shape.m + i : i * shape.k + l];
#pragma GCC unroll 32
      for (int j = 0; j < N; ++j) row[j] += factor * b[l * N + j];
    }
    std::ranges::copy(row, c + i * N);
  }
}

template <class Sum>
void multiply_as(std::span<const Thread> warp) {
  const MatrixProduct& shape = share_of(warp[0]);
  std::array<Sum, most_elements> a, b, c;
  gather(warp, &MatrixProduct::a, shape.factors, shape.m * shape.k, a.data());
  gather(warp, &MatrixProduct::b, shape.factors, shape.k * shape.n, b.data());
  gather(warp, &MatrixProduct::c, shape.addend, shape.m * shape.n, c.data());
  const auto add = shape.n == 16  ? add_product<Sum, 16>
                   : shape.n == 8 ? add_product<Sum, 8>
                                  : add_product<Sum, 32>;
  add(shape, a.data(), b.data(), c.data());
  const int count = shape.m * shape.n / 32;
  const Sum* run = c.data();
  for (const Thread& lane : warp) {
    if (shape.result == Element::half) {
      std::transform(run, run + count, static_cast<std::uint16_t*>(share_of(lane).d),
                     gpulab_emulator::HalfFormat::narrow);
    } else {
      std::copy_n(run, count, static_cast<Sum*>(share_of(lane).d));
    }
    run += count;
  }
}

}  // namespace

void multiply_in_warp(std::span<const Thread> warp) {
  switch (share_of(warp[0]).result) {
    case Element::precise: return multiply_as<double>(warp);
    case Element::int32: return multiply_as<std::int32_t>(warp);
    default: return multiply_as<float>(warp);
  }
}

}  // namespace gpulab::emulator
