#include <cstring>

#include "base/error.hpp"
#include "base/units.hpp"
#include "check/rules.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

using Rule = std::optional<Finding> (*)(const Evidence&);

Finding wrong_because(const Evidence& e, const char* kind, const std::string& what,
                      std::string hint, Insight insight = Insight::cause) {
  return {Severity::error, kind, trim(what + '\n' + e.output.summary()),
          std::move(hint), {},   insight};
}

// Whether nearly all the wrong values fit a guess, and there are too many for chance.
template <class Fits>
bool explains(const Comparison& c, Fits fits, std::size_t most = SIZE_MAX) {
  std::size_t tried = 0, fitting = 0;
  for (const std::size_t i : c.bad) {
    if (c.marks[i] != Mark::wrong) continue;
    fitting += fits(i) ? 1 : 0;
    ++tried;
    if (tried == most || tried - fitting > 8 + tried / 2) break;
  }
  return tried >= (is_floating(c.spec.element) ? 4 : 12) && fitting * 10 >= tried * 9;
}

bool fits_other_inputs(const Evidence& e, const BufferViews& views) {
  try {
    const Reference other = reference_for(e.output.problem, views, e.output.buffer);
    return explains(e.output, [&](std::size_t i) {
      return std::abs(e.output.got[i] - other.values[i]) <= other.allowed[i];
    });
  } catch (const Error&) {
    return false;  // the lab refuses such inputs
  }
}

// Only floating-point inputs are tried in other places, since the reference may use integers as
// indices.
bool can_be_changed(const BufferSpec& spec) {
  return is_input(spec.role) && is_floating(spec.element);
}

std::optional<Finding> inputs_mixed_up(const Evidence& e) {
  const Problem& problem = e.output.problem;
  const auto& buffers = problem.lab().buffers;
  for (std::size_t a = 0; a < buffers.size(); ++a) {
    for (std::size_t b = 0; b < buffers.size(); ++b) {
      if (a == b || !can_be_changed(buffers[a]) || !can_be_changed(buffers[b]) ||
          buffers[a].element != buffers[b].element ||
          !std::ranges::equal(problem.shape(a), problem.shape(b)))
        continue;
      BufferViews views = e.workload.views();
      views.before[a] = views.before[b];
      const std::string &out = e.output.spec.name, &one = buffers[a].name, &other = buffers[b].name;
      if (fits_other_inputs(e, views))
        return wrong_because(
            e, "input-used-twice",
            fmt::format("{} is what {} in the place of {} would give.", out, other, one),
            "Likely cause: one name is typed for the other, in a copy or in the arithmetic.");
      views.before[b] = e.workload.views().before[a];
      if (a < b && fits_other_inputs(e, views))
        return wrong_because(
            e, "inputs-swapped",
            fmt::format("{} is the right result for {} and {} the other way round.", out, one,
                        other),
            "");
    }
  }
  return std::nullopt;
}

std::optional<Finding> input_transposed(const Evidence& e) {
  const Problem& problem = e.output.problem;
  for (std::size_t b = 0; b < problem.lab().buffers.size(); ++b) {
    const BufferSpec& spec = problem.lab().buffers[b];
    if (!can_be_changed(spec) || problem.shape(b).size() != 2) continue;
    const std::size_t rows = problem.shape(b)[0], columns = problem.shape(b)[1],
                      size = size_of(spec.element);
    BufferViews views = e.workload.views();
    std::vector<std::byte> turned(problem.bytes(b));
    for (std::size_t i = 0; i < rows * columns; ++i)
      std::memcpy(&turned[i * size],
                  static_cast<const std::byte*>(views.before[b]) +
                      (i % columns * rows + i / columns) * size,
                  size);
    views.before[b] = turned.data();
    if (fits_other_inputs(e, views))
      return wrong_because(
          e, "input-transposed",
          fmt::format("{} is what {} would give if it were stored column by column.",
                      e.output.spec.name, spec.name),
          "Likely cause: its row and column are exchanged in an index.");
  }
  return std::nullopt;
}

std::optional<Finding> transposed(const Evidence& e) {
  const Comparison& c = e.output;
  if (c.rank != 2 || !explains(c, [&](std::size_t i) {
        return c.would_do(c.got[i], i % c.rows * c.columns + i / c.rows);
      }))
    return std::nullopt;
  return wrong_because(
      e, "transposed",
      c.spec.name + " is the right result transposed: it is stored column by column.",
      "Likely cause: row and column are exchanged where it is written.");
}

std::optional<Finding> copy_of_input(const Evidence& e) {
  const Comparison& c = e.output;
  for (std::size_t b = 0; b < c.problem.lab().buffers.size(); ++b) {
    const BufferSpec& spec = c.problem.lab().buffers[b];
    if (spec.role != Role::in || c.problem.elements(b) != c.size()) continue;
    if (explains(c, [&](std::size_t i) {
          return c.got[i] == element_at(spec.element, e.workload.views().before[b], i);
        }))
      return wrong_because(
          e, "copy-of-input", fmt::format("{} holds the values of {}.", c.spec.name, spec.name),
          "Likely cause: the wrong buffer is copied back, or the other operand is still zero.");
  }
  return std::nullopt;
}

// Slices may each be off by another amount, so only the first few wrong values are asked.
std::optional<Finding> shifted_from(const Evidence& e, std::size_t first) {
  const Comparison& c = e.output;
  int candidates = 0;
  for (std::size_t step = 2; first < c.size() && step < 2 * c.size() && candidates < 16; ++step) {
    const auto by = static_cast<std::int64_t>(step / 2) * (step % 2 == 0 ? 1 : -1);
    const auto fits = [&](std::size_t i) {
      return i + static_cast<std::size_t>(by) < c.size() &&
             c.would_do(c.got[i], i + static_cast<std::size_t>(by));
    };
    if (!fits(first)) continue;
    ++candidates;
    if (!explains(c, fits, c.is_grid() ? SIZE_MAX : 16)) continue;
    const std::string what =
        fmt::format("The values are in the wrong place: {} holds what belongs in {}, and so on.",
                    c.name_at(first), c.name_at(first + static_cast<std::size_t>(by)));
    if (first > 1)
      return wrong_because(e, "wrong-slice", what,
                           "Likely cause: a slice is read at one offset and written at another.");
    return wrong_because(
        e, "shifted", what,
        fmt::format("Likely cause: an index is off by {}.", format_count(std::abs(by))));
  }
  return std::nullopt;
}

// The first element may have wrapped round from the other end.
std::optional<Finding> shifted(const Evidence& e) {
  const auto& marks = e.output.marks;
  const auto first =
      static_cast<std::size_t>(std::ranges::find(marks, Mark::wrong) - marks.begin());
  const std::optional<Finding> finding = shifted_from(e, first);
  return finding || first > 0 ? finding : shifted_from(e, 1);
}

std::optional<Finding> off_by_a_constant(const Evidence& e) {
  const Comparison& c = e.output;
  const auto wrong = std::ranges::find(c.marks, Mark::wrong);
  if (wrong == c.marks.end()) return std::nullopt;
  const auto first = static_cast<std::size_t>(wrong - c.marks.begin());
  const double factor = c.got[first] / c.expected[first], excess = c.got[first] - c.expected[first];
  const auto near = [&](double a, double b) {
    return std::abs(a - b) <= (is_floating(c.spec.element) ? 1e-3 : 1e-9) * std::abs(b);
  };
  if (explains(c, [&](std::size_t i) { return near(c.got[i] - c.expected[i], excess); }))
    return wrong_because(
        e, "off-by-constant",
        fmt::format("The wrong values are all {:.6g} too {}.", std::abs(excess),
                    excess > 0 ? "large" : "small"),
        "Likely cause: a step is done twice or left out, or a count starts at the wrong number.");
  if (std::abs(factor) > 1e-30 && std::abs(factor - 1) > 0.02 &&
      explains(c, [&](std::size_t i) { return near(c.got[i] / c.expected[i], factor); }))
    return wrong_because(
        e, "scaled", fmt::format("The wrong values are all {:.4g} times the right ones.", factor),
        "Likely cause: the work is done more than once, or a factor is wrong.");
  return std::nullopt;
}

std::optional<Finding> lost_precision(const Evidence& e) {
  const Comparison& c = e.output;
  if (!is_floating(c.spec.element) || c.size() < 16 || c.bad.size() < 4) return std::nullopt;
  double largest = 0, worst = 0;
  for (const double value : c.expected) largest = std::max(largest, std::abs(value));
  for (const std::size_t i : c.bad) {
    const double error = std::abs(c.got[i] - c.expected[i]);
    if (!(error <= 0.008 * largest)) return std::nullopt;
    worst = std::max(worst, error);
  }
  return wrong_because(
      e, "lost-precision",
      fmt::format("The values are close, but only about {:.0f} digits are right. That is more than "
                  "rounding in {} explains.",
                  std::floor(std::log10(largest / worst)),
                  c.spec.element == Element::f64 ? "double" : "float"),
      c.spec.element == Element::f64
          ? "Likely cause: a value passes through a float."
          : "Likely cause: the arithmetic is in TF32, half or another short type.");
}

std::optional<Finding> all_alike(const Evidence& e) {
  const Comparison& c = e.output;
  if (std::ranges::any_of(c.bad, [&](std::size_t i) {
        return c.marks[i] == Mark::wrong && is_floating(c.spec.element) && !std::isfinite(c.got[i]);
      }))
    return wrong_because(e, "nan", c.spec.name + " holds NaN or infinity.",
                         "Likely cause: the arithmetic uses memory that nothing wrote, which "
                         "gpulab fills with NaN, or it divides by zero.",
                         Insight::pattern);
  if (c.size() > 1 && std::ranges::all_of(c.got, [](double value) { return value == 0; }))
    return wrong_because(e, "all-zero", c.spec.name + " is all zeros.",
                         "Likely cause: the loop that computes it never runs.", Insight::mismatch);
  return std::nullopt;
}

}  // namespace

Finding explain_values(const Evidence& evidence) {
  for (const Rule rule : {transposed, copy_of_input, inputs_mixed_up, input_transposed, shifted,
                          off_by_a_constant, lost_precision, all_alike}) {
    if (auto finding = rule(evidence)) return *finding;
  }
  return wrong_because(evidence, "mismatch", "",
                       is_floating(evidence.output.spec.element)
                           ? "The difference is more than rounding explains."
                           : "",
                       Insight::mismatch);
}

}  // namespace gpulab
