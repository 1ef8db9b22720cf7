#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace gpulab {

// In the order of the C interface.
enum class Element : std::uint8_t { i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };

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
    default: return visit(double{});
  }
}

inline std::size_t size_of(Element element) {
  return with_element_type(element, [](auto zero) { return sizeof zero; });
}

inline bool is_floating(Element element) { return element >= Element::f32; }

inline double element_at(Element element, const void* data, std::size_t index) {
  return with_element_type(element, [&](auto zero) {
    return static_cast<double>(static_cast<const decltype(zero)*>(data)[index]);
  });
}

// The type in which a lab's reference gives the values of a buffer of T.
template <class T>
using ExpectedType = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;

}  // namespace gpulab
