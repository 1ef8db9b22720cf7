// Structs to JSON and back, for messages between gpulab's own processes. A struct lists its fields
// once, with GPULAB_FIELDS, and travels as an array of them. No stored file has this form.
#pragma once

#include <tuple>
#include <typeinfo>
#include <variant>
#include <vector>

#include "base/json.hpp"

#define GPULAB_FIELDS(...)                        \
  auto fields() { return std::tie(__VA_ARGS__); } \
  auto fields() const { return std::tie(__VA_ARGS__); }

namespace gpulab {

template <class T>
concept HasFields = requires(const T& value) { value.fields(); };

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

// For std::visit: one lambda for each alternative.
template <class... Lambdas>
struct Overloaded : Lambdas... {
  using Lambdas::operator()...;
};
template <class... Lambdas>
Overloaded(Lambdas...) -> Overloaded<Lambdas...>;

template <class T>
Json encode(const T& value) {
  if constexpr (HasFields<T>) {
    Json list = Json::array();
    std::apply([&](const auto&... field) { (list.push_back(encode(field)), ...); }, value.fields());
    return list;
  } else if constexpr (is_a<T, std::variant>) {
    const Json held = std::visit([](const auto& inner) { return encode(inner); }, value);
    return Json::array({value.index(), held});
  } else if constexpr (is_a<T, std::optional>) {
    return value ? encode(*value) : Json();
  } else if constexpr (is_a<T, std::vector>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(encode(item));
    return list;
  } else {
    return value;
  }
}

// Makes it hold a new value of the type with this index.
template <class Variant>
void emplace_at(Variant& variant, std::size_t index) {
  if (index >= std::variant_size_v<Variant>) throw std::bad_variant_access();
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    ((I == index ? void(variant.template emplace<I>()) : void()), ...);
  }(std::make_index_sequence<std::variant_size_v<Variant>>());
}

// Throws a std::exception if the JSON is not of this type.
template <class T>
void decode(const Json& json, T& value) {
  if constexpr (HasFields<T>) {
    [[maybe_unused]] std::size_t next = 0;
    std::apply([&](auto&... field) { (decode(json.at(next++), field), ...); }, value.fields());
  } else if constexpr (is_a<T, std::variant>) {
    emplace_at(value, json.at(0).get<std::size_t>());
    std::visit([&](auto& inner) { decode(json.at(1), inner); }, value);
  } else if constexpr (is_a<T, std::optional>) {
    if (!json.is_null()) decode(json, value.emplace());
  } else if constexpr (is_a<T, std::vector>) {
    for (const auto& item : json) decode(item, value.emplace_back());
  } else {
    // Converting a fraction that is out of range would be undefined.
    if ((std::is_integral_v<T> || std::is_enum_v<T>) && json.is_number_float())
      throw std::bad_cast();
    value = json.get<T>();
  }
}

}  // namespace gpulab
