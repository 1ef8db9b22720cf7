#include "check/traits.hpp"

#include <functional>

#include "base/units.hpp"

namespace gpulab {
namespace {

using Cases = std::vector<CaseOutcome>;

// How the cases fall on the two sides of a trait.
struct Split {
  int failing_without = 0, passing_without = 0, passing_with = 0;
  double largest_without = 0, smallest_failing = 1e300;

  // A trait that only small cases lack says no more than their size does.
  bool is_needed() const {
    return failing_without == 0 && passing_without >= 2 && largest_without > smallest_failing;
  }
  bool is_exact() const { return is_needed() && passing_with == 0; }
};

Split split_by(const Cases& cases, const std::function<bool(const Json&)>& has_trait) {
  Split split;
  for (const auto& outcome : cases) {
    if (!outcome.passed) split.smallest_failing = std::min(split.smallest_failing, outcome.size);
    if (has_trait(outcome.params)) {
      split.passing_with += outcome.passed ? 1 : 0;
      continue;
    }
    ++(outcome.passed ? split.passing_without : split.failing_without);
    split.largest_without = std::max(split.largest_without, outcome.size);
  }
  return split;
}

Finding trait(const char* kind, std::string message, std::string hint = "") {
  return {Severity::error, kind, std::move(message), std::move(hint), {}, Insight::pattern};
}

std::optional<Finding> only_with_several(const Cases& cases) {
  const auto holds_for = [&](const char* key) {
    const Split split =
        split_by(cases, [&](const Json& params) { return params.value(key, 1) > 1; });
    return split.failing_without == 0 && split.passing_without > 0;
  };
  if (holds_for("gpus"))
    return trait("only-several-gpus", "It is right with one GPU, and wrong only with several.");
  if (holds_for("threads"))
    return trait("only-several-threads",
                 "It is right with one thread, and wrong only with several.",
                 "Look at how the work is divided, and for a variable that the threads share.");
  return std::nullopt;
}

// One size, or if none alone explains it, any of them.
std::optional<Finding> only_not_multiple(const Cases& cases, const Strings& sizes, bool exactly) {
  std::vector<Strings> choices;
  for (const auto& size : sizes) choices.push_back({size});
  if (sizes.size() > 1) choices.push_back(sizes);
  for (const auto& names : choices) {
    for (std::int64_t divisor = 2; divisor <= 1024; divisor *= 2) {
      const Split split = split_by(cases, [&](const Json& params) {
        return std::ranges::any_of(names, [&](const std::string& name) {
          return params.at(name).get<std::int64_t>() % divisor != 0;
        });
      });
      if (!(exactly ? split.is_exact() : split.is_needed())) continue;
      return trait(
          "only-not-multiple",
          fmt::format("It is wrong {} when {} is no multiple of {}.", exactly ? "exactly" : "only",
                      join(names, " or "), divisor),
          exactly ? fmt::format("Look at what happens to the last part, which is shorter than {}.",
                                divisor)
                  : "");
    }
  }
  return std::nullopt;
}

std::optional<Finding> only_not_square(const Cases& cases, const Strings& sizes) {
  std::optional<Finding> best;
  int most = 0;
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    for (std::size_t b = a + 1; b < sizes.size(); ++b) {
      const Split split = split_by(
          cases, [&](const Json& params) { return params.at(sizes[a]) != params.at(sizes[b]); });
      if (!split.is_needed() || split.passing_without <= most) continue;
      most = split.passing_without;
      best = trait(
          "only-not-square",
          fmt::format("It is right for squares, where {} = {}, and wrong only for other shapes.",
                      sizes[a], sizes[b]),
          fmt::format("Look for a place where {} and {} are exchanged.", sizes[a], sizes[b]));
    }
  }
  return best;
}

std::optional<Finding> only_large(const Cases& cases) {
  const CaseOutcome *largest_right = nullptr, *smallest_wrong = nullptr;
  for (const auto& outcome : cases) {
    if (outcome.passed && (!largest_right || outcome.size > largest_right->size))
      largest_right = &outcome;
    if (!outcome.passed && (!smallest_wrong || outcome.size < smallest_wrong->size))
      smallest_wrong = &outcome;
  }
  if (largest_right->size >= smallest_wrong->size || largest_right->size < 16) return std::nullopt;
  return trait("only-large", fmt::format("It is right up to {}, and wrong in every larger case.",
                                         format_params(largest_right->test)));
}

}  // namespace

std::optional<Finding> shared_trait(const Cases& cases, const Strings& sizes, bool has_cause) {
  if (std::ranges::all_of(cases, &CaseOutcome::passed) ||
      std::ranges::none_of(cases, &CaseOutcome::passed))
    return std::nullopt;
  if (auto finding = only_with_several(cases)) return finding;
  if (auto finding = only_not_multiple(cases, sizes, true)) return finding;
  if (auto finding = only_not_square(cases, sizes)) return finding;
  if (auto finding = only_large(cases)) return finding;
  return has_cause ? std::nullopt : only_not_multiple(cases, sizes, false);
}

}  // namespace gpulab
