#include "profile/profile.hpp"

#include "base/units.hpp"

namespace gpulab {

std::string name_of(Limit limit) {
  return std::array{"memory",     "L1 cache", "shared memory", "constant memory",
                    "arithmetic", "atomics",  "too few warps", "too many small blocks",
                    "launches"}
      .at(static_cast<std::size_t>(limit));
}

std::string name_of(Occupancy::Bound bound) {
  return std::array{"threads", "blocks", "registers", "shared memory"}.at(
      static_cast<std::size_t>(bound));
}

const Counted* KernelProfile::best_counts() const {
  if (measured && measured->counted) return &*measured->counted;
  return emulated ? &*emulated : nullptr;
}

std::optional<Limit> KernelProfile::limit() const {
  if (measured && measured->limit) return measured->limit;
  return estimate ? std::optional(estimate->limit) : std::nullopt;
}

std::string Profile::source_at(const CodePlace& place) const {
  const auto source = sources.find(place.file);
  if (source == sources.end() || place.line < 1) return "";
  std::string_view rest = source->second;
  for (int line = 1; line < place.line && !rest.empty(); ++line)
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  return printable(trim(rest.substr(0, rest.find('\n'))));
}

std::string Profile::subject() const {
  if (lab.empty()) return file;
  return fmt::format("{}, {} at {}", file, lab, format_params(params));
}

std::vector<const LineProfile*> costliest_lines(const Counted& counted, std::size_t most) {
  constexpr double least_cost = 0.005;
  std::vector<const LineProfile*> lines;
  for (const LineProfile& line : counted.lines) {
    if (line.cost >= least_cost) lines.push_back(&line);
  }
  std::ranges::stable_sort(lines, std::greater(), &LineProfile::cost);
  lines.resize(std::min(lines.size(), most));
  return lines;
}

}  // namespace gpulab
