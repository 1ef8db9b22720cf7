#include "course/grading/pages/score_chart.hpp"

#include <cmath>

namespace gpulab {
namespace {

constexpr double bar_width = 54, tallest_bar = 130, baseline = 175;

struct ScoreBin {
  int settled = 0, open = 0;
};

// 1, 2 or 5 times a power of ten, for at most a dozen bars.
double bin_width_for(double span) {
  constexpr double most_bins = 12;
  const double power = std::pow(10, std::floor(std::log10(span / most_bins)));
  for (const double factor : {1, 2, 5}) {
    if (span / (factor * power) < most_bins) return factor * power;
  }
  return 10 * power;
}

std::string svg_bar(const char* kind, double left, double bottom, double height) {
  return fmt::format(
      "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{}\" height=\"{:.1f}\"/>\n", kind, left,
      bottom - height, bar_width - 6, height);
}

std::string svg_label(double x, double y, const std::string& text, const char* anchor = "middle") {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor,
                     text);
}

}  // namespace

std::string score_chart(const std::vector<Grade>& grades) {
  // Full marks start a bar, which takes any bonus too.
  const double most = std::max(1.0, grades.at(0).most), width = bin_width_for(most);
  const auto bin_of = [&](double score) {
    return static_cast<std::size_t>(std::clamp(std::round(score * 100) / 100, 0.0, most) / width +
                                    1e-9);
  };
  std::vector<ScoreBin> bins(bin_of(most) + 1);
  int highest = 1;
  for (const auto& grade : grades) {
    ScoreBin& bin = bins.at(bin_of(grade.earned));
    ++(grade.score() ? bin.settled : bin.open);
    highest = std::max(highest, bin.settled + bin.open);
  }
  const double unit = tallest_bar / highest, right = bar_width * static_cast<double>(bins.size());
  const bool has_open = std::ranges::any_of(bins, [](const ScoreBin& bin) { return bin.open > 0; });
  std::string svg =
      svg_label(0, 14,
                has_open ? "Students by score. Paler ones are pending, at their points so far."
                         : "Students by score",
                "start");
  for (std::size_t b = 0; b < bins.size(); ++b) {
    const auto [settled, open] = bins[b];
    const double left = bar_width * static_cast<double>(b), middle = left + bar_width / 2;
    svg += svg_bar("final", left + 3, baseline, unit * settled) +
           svg_bar("open", left + 3, baseline - unit * settled, unit * open);
    if (settled + open > 0)
      svg +=
          svg_label(middle, baseline - unit * (settled + open) - 5, std::to_string(settled + open));
    svg += svg_label(middle, baseline + 17, points_text(width * static_cast<double>(b)));
  }
  svg += fmt::format("<path d=\"M0 {}H{}\" stroke=\"gray\"/>\n", baseline, right);
  svg += svg_label(
      right / 2, baseline + 36,
      fmt::format("points of {}, from this many up to the next", points_text(grades[0].most)));
  return fmt::format(
      "<svg role=\"img\" aria-label=\"Students by score\" viewBox=\"0 0 {0} 220\" "
      "width=\"{0}\">\n{1}</svg>\n",
      std::max(right, 440.0), svg);
}

}  // namespace gpulab
