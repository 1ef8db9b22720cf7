#include "check/diagnose/traits.hpp"

#include <set>

#include "base/units.hpp"

namespace gpulab {
namespace {

// How the cases fall on the two sides of a trait.
struct Split {
  int failing_without = 0, passing_without = 0, passing_with = 0;

  bool is_needed() const { return failing_without == 0 && passing_without > 0; }
};

Split split_by(const CaseRecords& cases, const std::function<bool(const CaseRecord&)>& has_trait) {
  Split split;
  for (const auto& record : cases) {
    if (has_trait(record)) {
      split.passing_with += record.passed() ? 1 : 0;
    } else {
      ++(record.passed() ? split.passing_without : split.failing_without);
    }
  }
  return split;
}

Diagnosis trait(Kind kind, const Text& seen, Texts advice = {}) {
  return {.kind = kind, .weight = Weight::pattern, .seen = {seen}, .advice = std::move(advice)};
}

// The failing case, with some of its sizes changed.
Prediction changed(const CaseRecord& failing, const Strings& names,
                   const std::function<std::int64_t(std::int64_t)>& change, bool passes) {
  Prediction prediction{
      .params = failing.sized.test.params, .team = failing.team, .passes = passes};
  for (const auto& name : names) prediction.params[name] = change(failing.sides.at(name));
  return prediction;
}

void add_only_with_several(const CaseRecords& cases, const CaseRecord& failing,
                           std::vector<Trait>& traits) {
  const bool has_gpus = failing.team.gpus > 0;
  const Split split = split_by(cases, [](const CaseRecord& record) {
    return record.team.gpus > 1 || record.team.threads > 1;
  });
  if (!split.is_needed() || failing.team == Team()) return;
  traits.push_back(
      {.diagnosis = has_gpus ? trait(Kind::only_several_gpus, phrase::only_several_gpus())
                             : trait(Kind::only_several_threads, phrase::only_several_threads(),
                                     {phrase::look_at_division()}),
       .predictions = {{.params = failing.sized.test.params,
                        .team = has_gpus ? Team{.gpus = 1} : Team{.threads = 1}}}});
}

// Larger multiples must pass, or it is only the size that matters. A multiple of half the divisor
// must fail, or a smaller one would do.
void add_only_not_multiple(const CaseRecords& cases, const CaseRecord& failing,
                           const Strings& names, bool exactly, std::vector<Trait>& traits) {
  for (std::int64_t divisor = 2; divisor <= 1024; divisor *= 2) {
    const Split split = split_by(cases, [&](const CaseRecord& record) {
      return std::ranges::any_of(
          names, [&](const std::string& name) { return record.sides.at(name) % divisor != 0; });
    });
    if (!split.is_needed() || (split.passing_with == 0) != exactly) continue;
    Text sizes = phrase::verbatim(names[0]);
    for (std::size_t n = 1; n < names.size(); ++n) sizes = phrase::either(sizes, names[n]);
    const auto above = [&](std::int64_t more) {
      return [=](std::int64_t size) { return (size + divisor - 1) / divisor * divisor + more; };
    };
    traits.push_back(
        {.diagnosis =
             exactly ? trait(Kind::only_not_multiple, phrase::exactly_not_multiple(sizes, divisor),
                             {phrase::look_at_last_part(divisor)})
                     : trait(Kind::only_not_multiple, phrase::only_not_multiple(sizes, divisor)),
         .predictions = {changed(failing, names, above(0), true),
                         changed(failing, names, above(divisor), true),
                         changed(failing, names, above(2 * divisor), true),
                         changed(failing, names, above(divisor / 2), false)}});
    return;
  }
}

// Made square at either of its two sides, the failing case must pass.
void add_only_not_square(const CaseRecords& cases, const CaseRecord& failing, const Strings& sizes,
                         std::vector<Trait>& traits) {
  for (std::size_t a = 0; a < sizes.size(); ++a) {
    for (std::size_t b = a + 1; b < sizes.size(); ++b) {
      const Split split = split_by(cases, [&](const CaseRecord& record) {
        return record.sides.at(sizes[a]) != record.sides.at(sizes[b]);
      });
      if (!split.is_needed()) continue;
      Trait square{trait(Kind::only_not_square, phrase::only_not_square(sizes[a], sizes[b]),
                         {phrase::look_for_exchange(sizes[a], sizes[b])})};
      for (const std::size_t kept : {a, b})
        square.predictions.push_back(changed(
            failing, {sizes[a], sizes[b]},
            [&](std::int64_t) { return failing.sides.at(sizes[kept]); }, true));
      traits.push_back(std::move(square));
    }
  }
}

void add_only_large(const CaseRecords& cases, const CaseRecord& failing,
                    std::vector<Trait>& traits) {
  constexpr double least_worth_saying = 16;
  const CaseRecord* largest_right = nullptr;
  for (const auto& record : cases) {
    if (record.passed() && (!largest_right || record.sized.size > largest_right->sized.size))
      largest_right = &record;
  }
  if (largest_right->sized.size < failing.sized.size &&
      largest_right->sized.size >= least_worth_saying)
    traits.push_back(
        {trait(Kind::only_large, phrase::only_large(format_params(largest_right->shown())))});
}

const Diagnosis* with_shortfall(const CaseRecord& record) {
  const auto found = std::ranges::find_if(
      record.diagnoses, [](const Diagnosis& diagnosis) { return diagnosis.shortfall.has_value(); });
  return record.failed() && found != record.diagnoses.end() ? &*found : nullptr;
}

// A case with less work than parts is left out: code often treats it apart.
bool lacks_just_the_remainder(const CaseRecords& cases, bool in_rows,
                              const std::function<std::int64_t(const CaseRecord&)>& parts_of) {
  std::set<std::int64_t> wholes;
  bool has_even_case = false;
  for (const auto& record : cases) {
    const std::int64_t whole = in_rows ? record.output_rows : record.output_elements,
                       parts = parts_of(record);
    const bool is_unexamined = record.failed() && record.sized.size >= large_case && !record.output;
    if (whole < parts || is_unexamined) continue;
    const Diagnosis* diagnosis = with_shortfall(record);
    if (record.failed() && !diagnosis) return false;
    if (whole % parts != (diagnosis ? diagnosis->shortfall->missing : 0)) return false;
    if (diagnosis) wholes.insert(whole);
    has_even_case |= !diagnosis;
  }
  return wholes.size() >= 2 && has_even_case;
}

}  // namespace

std::vector<Trait> possible_traits(const CaseRecords& cases, const Strings& sizes) {
  const CaseRecord* failing = nullptr;
  for (const auto& record : cases) {
    if (record.failed() && (!failing || record.sized.size < failing->sized.size)) failing = &record;
  }
  std::vector<Trait> traits;
  if (!failing || std::ranges::none_of(cases, &CaseRecord::passed)) return traits;
  // One size, or if none alone explains it, any of them.
  std::vector<Strings> choices;
  for (const auto& size : sizes) choices.push_back({size});
  if (sizes.size() > 1) choices.push_back(sizes);
  add_only_with_several(cases, *failing, traits);
  for (const Strings& names : choices) add_only_not_multiple(cases, *failing, names, true, traits);
  add_only_not_square(cases, *failing, sizes, traits);
  add_only_large(cases, *failing, traits);
  for (const Strings& names : choices) add_only_not_multiple(cases, *failing, names, false, traits);
  return traits;
}

std::optional<std::pair<std::size_t, Diagnosis>> dropped_remainder(const CaseRecords& cases) {
  const auto first = std::ranges::find_if(cases, with_shortfall);
  if (first == cases.end()) return std::nullopt;
  const Diagnosis& seen = *with_shortfall(*first);
  const Shortfall& shortfall = *seen.shortfall;
  const auto explained = [&](Kind kind, const Texts& more, const Text& cause) {
    Diagnosis diagnosis{.kind = kind,
                        .weight = Weight::cause,
                        .place = seen.place,
                        .seen = seen.seen,
                        .advice = {cause},
                        .is_about_output = true};
    append(diagnosis.seen, more);
    return std::pair{static_cast<std::size_t>(first - cases.begin()), diagnosis};
  };
  const auto team_size = [](const CaseRecord& record) {
    return std::max({record.team.gpus, record.team.threads, 1});
  };
  if (lacks_just_the_remainder(cases, shortfall.in_rows, team_size)) {
    const Phrase& left = first->team.gpus > 0 ? phrase::left_by_gpus : phrase::left_by_threads;
    return explained(Kind::remainder_dropped,
                     {left(shortfall.whole, team_size(*first), shortfall.missing)},
                     phrase::remainder_has_no_owner());
  }
  for (std::int64_t parts = 2; parts <= shortfall.whole; ++parts) {
    if (shortfall.whole % parts != shortfall.missing) continue;
    if (!lacks_just_the_remainder(cases, shortfall.in_rows,
                                  [&](const CaseRecord&) { return parts; }))
      continue;
    if (parts == shortfall.block_threads)
      return explained(seen.kind, {}, phrase::blocks_rounded_down());
    return explained(seen.kind, {phrase::left_by_parts(shortfall.whole, parts, shortfall.missing)},
                     phrase::remainder_has_no_owner());
  }
  return std::nullopt;
}

}  // namespace gpulab
