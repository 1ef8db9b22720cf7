#include "profile/profile.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {

std::string name_of(Limit limit) {
  return std::array{msgid("memory"),        msgid("L1 cache"),
                    msgid("shared memory"), msgid("constant memory"),
                    msgid("arithmetic"),    msgid("atomics"),
                    msgid("too few warps"), msgid("too many small blocks"),
                    msgid("launches")}
      .at(static_cast<std::size_t>(limit));
}

std::string name_of(Occupancy::Bound bound) {
  return std::array{msgid("threads"), msgid("blocks"), msgid("registers"), msgid("shared memory")}
      .at(static_cast<std::size_t>(bound));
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
  return tr("{file}, {lab} at {settings}",
            {{"file", file}, {"lab", lab}, {"settings", format_params(params)}});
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
