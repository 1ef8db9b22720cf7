// What a buffer may hold: numbers, and structs of them. gpulab compares a struct number by number,
// so it must know where those lie.
#pragma once

#include <gpulab/abi.h>

#include <bit>
#include <gpulab/internal/narrow_floats.hpp>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

// Names all the members of a struct, in their order. It goes outside any function or namespace.
#define GPULAB_STRUCT(Struct, ...)                          \
  template <>                                               \
  struct gpulab::sdk::detail::Members<Struct> {             \
    static constexpr std::string_view names = #__VA_ARGS__; \
    static auto of(Struct& gpulab_struct) {                 \
      auto& [__VA_ARGS__] = gpulab_struct;                  \
      return std::tie(__VA_ARGS__);                         \
    }                                                       \
  }

namespace gpulab {
inline namespace sdk {
namespace detail {

template <class T>
struct Members {
  static_assert(!std::is_same_v<T, T>,
                "a buffer holds numbers, CUDA's vector types, or structs that are declared as in "
                "GPULAB_STRUCT(Particle, x, y, mass);");
};

template <class T>
concept NarrowFloat = requires { typename T::gpulab_format; };
template <class T>
concept CudaVector = requires { typename T::gpulab_lanes; };
template <class T>
concept Floating = std::is_floating_point_v<T> || NarrowFloat<T>;
template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T> || NarrowFloat<T>;

template <CudaVector T>
struct Members<T> {
  static constexpr std::string_view names = "x, y, z, w";
  static auto of(T& vector) {
    constexpr std::size_t lanes = sizeof(typename T::gpulab_lanes);
    if constexpr (lanes == 1) return std::tie(vector.x);
    if constexpr (lanes == 2) return std::tie(vector.x, vector.y);
    if constexpr (lanes == 3) return std::tie(vector.x, vector.y, vector.z);
    if constexpr (lanes == 4) return std::tie(vector.x, vector.y, vector.z, vector.w);
  }
};

template <class T>
constexpr std::uint32_t element_code() {
  if constexpr (!Number<T>) {
    return GPULAB_STRUCT_OF_FIELDS;
  } else if constexpr (NarrowFloat<T>) {
    return std::is_same_v<typename T::gpulab_format, gpulab_detail::HalfFormat> ? GPULAB_F16
                                                                                : GPULAB_BF16;
  } else if constexpr (std::is_enum_v<T>) {
    return element_code<std::underlying_type_t<T>>();
  } else {
    static_assert(sizeof(T) <= 8, "a number in a buffer has at most 8 bytes");
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? GPULAB_F32 : GPULAB_F64;
    return 2 * static_cast<std::uint32_t>(std::countr_zero(sizeof(T))) +
           (std::is_unsigned_v<T> ? 1 : 0);
  }
}

// The way from an element to one of its numbers: ".position[2]".
struct FieldName {
  FieldName index(std::size_t i) const { return {text + '[' + std::to_string(i) + ']'}; }
  FieldName member(std::string_view names, std::size_t which) const {
    for (; which > 0; --which) names.remove_prefix(names.find(',') + 1);
    names.remove_prefix(names.find_first_not_of(' '));
    return {text + '.' + std::string(names.substr(0, names.find_first_of(", ")))};
  }
  std::string text;
};

// Where only the numbers are wanted, it costs nothing.
struct Unnamed {
  Unnamed index(std::size_t) const { return {}; }
  Unnamed member(std::string_view, std::size_t) const { return {}; }
};

// Calls visit(number, name) for each number in an element.
template <class T, class Name, class Visit>
void for_each_number(T& element, const Name& name, const Visit& visit) {
  std::size_t next = 0;
  if constexpr (Number<T>) {
    visit(element, name);
  } else if constexpr (requires { std::size(element), element[0]; }) {
    for (auto& item : element) for_each_number(item, name.index(next++), visit);
  } else {
    std::apply(
        [&](auto&... members) {
          (for_each_number(members, name.member(Members<T>::names, next++), visit), ...);
        },
        Members<T>::of(element));
  }
}

}  // namespace detail
}  // namespace sdk
}  // namespace gpulab
