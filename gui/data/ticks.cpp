#include "data/ticks.hpp"

#include <cmath>

#include "base/units.hpp"

namespace gpulab {
namespace {

Ticks linear_ticks(double low, double high, std::size_t most) {
  if (high <= low) high = low + 1;
  const double rough = (high - low) / static_cast<double>(std::max<std::size_t>(most, 3) - 1),
               decade = std::pow(10, std::floor(std::log10(rough)));
  const double step = decade * (rough <= decade       ? 1
                                : rough <= 2 * decade ? 2
                                : rough <= 5 * decade ? 5
                                                      : 10);
  const double first = std::floor(low / step + 1e-9), last = std::ceil(high / step - 1e-9);
  Ticks ticks{false, first * step, last * step, {}};
  for (int i = 0; i <= static_cast<int>(last - first); ++i)
    ticks.values.push_back((first + i) * step);
  return ticks;
}

Ticks log_ticks(double low, double high, std::size_t most) {
  const double margin = std::max(1.15, std::pow(high / low, 0.04));
  Ticks ticks{true, low / margin, high * margin, {}};
  const auto first = static_cast<int>(std::floor(std::log10(ticks.low))),
             last = static_cast<int>(std::ceil(std::log10(ticks.high)));
  const auto fill = [&](const std::vector<double>& digits, int stride) {
    ticks.values.clear();
    for (int power = first; power <= last; ++power) {
      for (const double digit : power % stride == 0 ? digits : std::vector<double>()) {
        if (const double value = digit * std::pow(10, power);
            value >= ticks.low && value <= ticks.high)
          ticks.values.push_back(value);
      }
    }
    return ticks.values.size() <= most;
  };
  if (high / low < 4 && fill({1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8}, 1)) return ticks;
  if (fill({1, 2, 5}, 1) || fill({1, 3}, 1)) return ticks;
  for (int stride = 1; !fill({1}, stride);) ++stride;
  return ticks;
}

}  // namespace

double Ticks::place(double value) const {
  const double share = log ? std::log(std::max(value, low) / low) / std::log(high / low)
                           : (value - low) / (high - low);
  return std::clamp(share, 0.0, 1.0);
}

Ticks fit_ticks(const ChartAxis& axis, const std::vector<double>& data, std::size_t most) {
  double low = 1e300, high = -1e300;
  for (const double value : data) {
    if (std::abs(value) < 1e100 && (!axis.log || value > 1e-100))
      std::tie(low, high) = std::pair{std::min(low, value), std::max(high, value)};
  }
  if (low > high) low = high = 1;
  Ticks ticks = axis.log ? log_ticks(low, high, std::max<std::size_t>(most, 2))
                         : linear_ticks(std::min(low, 0.0), std::max(high, 0.0), most);
  if (!axis.marks.empty() && axis.marks.size() <= most) ticks.values = axis.marks;
  return ticks;
}

std::string tick_label(double value, Scale scale) {
  if (scale == Scale::percent) return fmt::format("{:.3g}%", 100 * value);
  if (scale == Scale::seconds && value != 0) {
    const int unit = std::clamp(static_cast<int>(std::ceil(-std::log10(value) / 3 - 1e-9)), 0, 3);
    return fmt::format("{:.4g} {}", value * std::pow(1000, unit),
                       std::array{"s", "ms", "µs", "ns"}.at(static_cast<std::size_t>(unit)));
  }
  // A power of two is written with its own prefix, where rounding it to thousands would hide what
  // it is.
  for (const auto& [size, prefix] : {std::pair{0x1p30, "Gi"}, {0x1p20, "Mi"}, {0x1p10, "Ki"}}) {
    if (value >= std::max(size, 1e4) && std::exp2(std::round(std::log2(value))) == value)
      return fmt::format("{:g}{}", value / size, prefix);
  }
  return format_short(std::strtod(fmt::format("{:.6g}", value).c_str(), nullptr)) +
         (scale == Scale::times ? "×" : "");
}

}  // namespace gpulab
