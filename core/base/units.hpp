#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/json.hpp"

namespace gpulab {

// Three significant digits, without an exponent where a person would write none: 0.0123, 4.50,
// 12,300.
std::string format_number(double value);
std::string format_count(std::int64_t count);  // 200,000,000
std::string format_short(double value);        // 200M, 1.5k, and 1024 as it is
std::string format_seconds(double seconds);    // 1.10 ms
std::string format_bytes(double bytes);        // 4.80 GB
std::string format_percent(double fraction);   // 98%, 0.07%
std::string plural(std::int64_t count, std::string_view noun);

// A parameter's value, and a set of them: "n = 1000, block = 256".
std::string format_value(const Json& value);
std::string format_params(const Json& params);

}  // namespace gpulab
