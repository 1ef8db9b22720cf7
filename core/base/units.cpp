#include "base/units.hpp"

#include <array>
#include <cmath>
#include <utility>

#include "base/text.hpp"

namespace gpulab {
namespace {

double three_digits(double value) {
  return std::strtod(fmt::format("{:.2e}", value).c_str(), nullptr);
}

// The value in the largest unit that leaves it at 1 or more. The units go down from `largest` by
// thousands.
template <std::size_t N>
std::pair<double, const char*> in_unit(double value, double largest,
                                       const std::array<const char*, N>& units) {
  std::size_t unit = 0;
  while (unit + 1 < N && std::abs(three_digits(value / largest)) < 1) {
    largest /= 1000;
    ++unit;
  }
  return {value / largest, units.at(unit)};
}

}  // namespace

std::string format_number(double value) {
  if (value == 0) return "0";
  const double rounded = three_digits(value);
  const double size = std::abs(rounded);
  if (!std::isfinite(value) || size >= 1e9 || size < 1e-4) return fmt::format("{:.2e}", value);
  if (size >= 100) return format_count(std::llround(size >= 1e4 ? rounded : value));
  // The small term keeps the logarithm of a power of ten from falling just short.
  const auto exponent = static_cast<int>(std::floor(std::log10(size) + 1e-9));
  return fmt::format("{:.{}f}", rounded, 2 - exponent);
}

std::string format_count(std::int64_t count) {
  if (count > -10'000 && count < 10'000) return std::to_string(count);
  return fmt::format("{}{}", count < 0 ? "-" : "", fmt::group_digits(count < 0 ? -count : count));
}

std::string format_short(double value) {
  if (std::abs(value) < 1e4 && std::fmod(value, 1000) != 0) return fmt::format("{:.4g}", value);
  const auto [scaled, unit] = in_unit(value, 1e12, std::array{"T", "G", "M", "k", ""});
  return fmt::format("{:.3g}{}", scaled, unit);
}

std::string format_seconds(double seconds) {
  if (seconds == 0) return "0 s";
  const auto [scaled, unit] = in_unit(seconds, 1, std::array{"s", "ms", "µs", "ns"});
  return fmt::format("{} {}", format_number(scaled), unit);
}

std::string format_bytes(double bytes) {
  if (bytes < 1000) return fmt::format("{:.0f} B", bytes);
  const auto [scaled, unit] = in_unit(bytes, 1e15, std::array{"PB", "TB", "GB", "MB", "kB"});
  return fmt::format("{} {}", format_number(scaled), unit);
}

std::string format_percent(double fraction) {
  const double percent = 100 * fraction;
  if (percent > 0 && percent < 0.01) return "<0.01%";
  return std::abs(percent) >= 9.95 ? fmt::format("{:.0f}%", percent)
                                   : fmt::format("{:.2g}%", percent);
}

std::string plural(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", format_count(count), noun, count == 1 ? "" : "s");
}

std::string format_value(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_number_integer()) return format_count(value.get<std::int64_t>());
  return value.is_number() ? fmt::format("{}", value.get<double>()) : dump(value);
}

std::string format_params(const Json& params) {
  Strings parts;
  for (const auto& [name, value] : params.items())
    parts.push_back(name + " = " + format_value(value));
  return join(parts);
}

}  // namespace gpulab
