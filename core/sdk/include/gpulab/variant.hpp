// What gpulab puts in front of every variant, a student's file too. It includes little, to keep
// compiles quick.
#ifndef GPULAB_VARIANT_HPP
#define GPULAB_VARIANT_HPP

#include <gpulab/abi.h>

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <type_traits>

namespace gpulab_detail {

inline const gpulab_host* host = nullptr;

template <class T>
T argument_as(const gpulab_argument* argument) {
  if constexpr (std::is_pointer_v<T>) {
    return static_cast<T>(argument->pointer);
  } else if constexpr (std::is_class_v<std::remove_reference_t<T>>) {
    return *static_cast<std::remove_reference_t<T>*>(argument->pointer);
  } else if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(argument->real);
  } else {
    return static_cast<T>(argument->integer);
  }
}

template <std::size_t... I, class Result, class... Arguments>
void call(Result (*function)(Arguments...), const gpulab_argument* arguments) {
  if constexpr (sizeof...(I) < sizeof...(Arguments)) {
    call<I..., sizeof...(I)>(function, arguments);
  } else if constexpr (std::is_void_v<Result>) {
    function(argument_as<Arguments>(arguments + I)...);
  } else {
    *static_cast<Result*>(arguments[sizeof...(I)].pointer) =
        function(argument_as<Arguments>(arguments + I)...);
  }
}

}  // namespace gpulab_detail

// The value of a parameter or knob, or `fallback` if the run does not set it.
template <class T>
T gpulab_param(const char* name, T fallback) {
  const gpulab_value* value = gpulab_detail::host ? gpulab_detail::host->param(name) : nullptr;
  if (!value) return fallback;
  if constexpr (std::is_floating_point_v<T>) {
    return static_cast<T>(value->real);
  } else if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(value->integer);
  } else {
    return value->text ? value->text : fallback;
  }
}

// Adds a number, a C string or a std::string to this variant's result.
template <class T>
void gpulab_note(const char* key, const T& value) {
  if (!gpulab_detail::host) return;
  if constexpr (std::is_arithmetic_v<T>) {
    char text[32];
    std::snprintf(text, sizeof text, "%.15g", static_cast<double>(value));
    gpulab_detail::host->note(key, text);
  } else if constexpr (std::is_class_v<T>) {
    gpulab_detail::host->note(key, value.c_str());
  } else {
    gpulab_detail::host->note(key, value);
  }
}

// Weak, since each file of a variant gets it.
#define GPULAB_NAMED_ENTRY(symbol, function)                                   \
  extern "C" __attribute__((weak, visibility("default"))) void symbol(         \
      const gpulab_host* gpulab_calls, const gpulab_argument* gpulab_values) { \
    gpulab_detail::host = gpulab_calls;                                        \
    auto* volatile never_inlined = &(function);                                \
    gpulab_detail::call(never_inlined, gpulab_values);                         \
  }
#define GPULAB_ENTRY(function) GPULAB_NAMED_ENTRY(gpulab_entry, function)

#endif
