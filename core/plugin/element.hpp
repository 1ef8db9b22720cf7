#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gpulab/internal/narrow_floats.hpp>
#include <string>
#include <type_traits>

namespace gpulab {

// The type of one number, in the order of the C interface.
enum class Element : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64, f16, bf16 };

// A half or a bfloat16, to be read.
template <class Format>
struct StoredNarrow {
  operator float() const { return Format::widen(bits); }
  std::uint16_t bits;
};

// Calls `visit` with a zero of the element's C++ type.
template <class F>
decltype(auto) with_element_type(Element element, F&& visit) {
  switch (element) {
    case Element::i8: return visit(std::int8_t{});
    case Element::u8: return visit(std::uint8_t{});
    case Element::i16: return visit(std::int16_t{});
    case Element::u16: return visit(std::uint16_t{});
    case Element::i32: return visit(std::int32_t{});
    case Element::u32: return visit(std::uint32_t{});
    case Element::i64: return visit(std::int64_t{});
    case Element::u64: return visit(std::uint64_t{});
    case Element::f32: return visit(float{});
    case Element::f16: return visit(StoredNarrow<gpulab_detail::HalfFormat>{});
    case Element::bf16: return visit(StoredNarrow<gpulab_detail::BfloatFormat>{});
    default: return visit(double{});
  }
}

inline std::size_t size_of(Element element) {
  return with_element_type(element, [](auto zero) { return sizeof zero; });
}

inline bool is_floating(Element element) { return element >= Element::f32; }
inline bool is_narrow_float(Element element) { return element >= Element::f16; }

inline int fraction_bits(Element floating) {
  if (is_narrow_float(floating)) return floating == Element::f16 ? 10 : 7;
  return floating == Element::f32 ? 23 : 52;
}

// It need not be aligned, as in a packed struct.
template <class T>
T load_number(const void* address) {
  T number;
  std::memcpy(&number, address, sizeof number);
  return number;
}

inline double number_at(Element element, const void* address) {
  return with_element_type(
      element, [&]<class T>(T) { return static_cast<double>(load_number<T>(address)); });
}

// The type in which a lab's reference gives the values of a buffer of T.
template <class T>
using ExpectedType = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;

// One number in a buffer's elements. A buffer of plain numbers has one, with no name.
struct Field {
  std::string name = {};  // ".position[2]"
  Element element = Element::f32;
  std::size_t offset = 0;
};

}  // namespace gpulab
