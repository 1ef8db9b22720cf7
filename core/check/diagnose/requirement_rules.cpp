#include "check/diagnose/requirement_rules.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

constexpr std::array<Measure, 4> in_bytes = {Counter::load_bytes, Observed::bytes_copied,
                                             Observed::bytes_to_gpu, Observed::bytes_from_gpu};

std::string amount_text(const Measure& measure, double amount) {
  if (has(in_bytes, measure)) return format_bytes(amount);
  return has(std::array<Measure, 2>{Observed::active_lanes, Observed::shared_lanes}, measure)
             ? format_number(amount)
             : format_count(std::llround(amount));
}

Text overlap_text(const evidence::Tally& tally, const std::string& at) {
  const double share = share_overlapping(tally);
  if (share >= least_share_overlapping) return phrase::copies_do_overlap(at);
  if (figure_of(tally, Observed::bytes_copied) == 0) return phrase::nothing_is_copied(at);
  return share == 0 ? phrase::no_copy_overlaps(at)
                    : phrase::few_copies_overlap(at, format_percent(share),
                                                 format_percent(least_share_overlapping));
}

Text figure_text(const Measure& measure, const evidence::Tally& tally, const std::string& at) {
  const double figure = figure_of(tally, measure);
  const std::string amount = amount_text(measure, figure);
  const auto is = [&](const Measure& other) { return measure == other; };
  if (is(Observed::copies_overlap)) return overlap_text(tally, at);
  if (is_fact(measure))
    return (figure > 0 ? phrase::memory_is_used : phrase::memory_is_unused)(
        at, is(Observed::shared_memory) ? phrase::space_shared() : phrase::space_constant());
  if (is(Observed::threads))
    return figure < 1.5 ? phrase::one_thread_does_all(at) : phrase::few_threads_do_all(at, amount);
  if (is(Counter::load_bytes))
    return phrase::threads_load(at, amount, format_bytes(figure / std::max(tally.threads, 1.0)));
  if (is(Observed::shared_lanes)) return phrase::lanes_in_a_request(at, amount);
  if (is(Observed::bytes_copied)) return phrase::it_copies(at, amount);
  if (is(Observed::bytes_to_gpu)) return phrase::it_copies_in(at, amount);
  if (is(Observed::bytes_from_gpu)) return phrase::it_copies_out(at, amount);
  // The profile's tables name the other counts.
  [[maybe_unused]] constexpr std::array counts = {msgid("load requests"), msgid("load sectors"),
                                                  msgid("store requests"), msgid("store sectors")};
  return phrase::it_has_count(at, amount, tr(replace_all(name_of(measure), "_", " ")));
}

// The line with most of a count that lines have.
Place line_with_most(const Measure& measure, const evidence::Tally& tally, SourceLines& lines) {
  const auto* counter = std::get_if<Counter>(&measure);
  if (!counter && measure != Measure(Observed::bank_conflicts)) return {};
  std::map<std::uint64_t, double> by_site;
  Frames sites;
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const auto& [site, counts, example] : kernel.sites) {
      const double amount = counter ? counts[*counter] : counts.bank_conflicts();
      if (amount <= 0) continue;
      by_site[site] += amount;
      sites.push_back(site);
    }
  }
  lines.prefetch(sites);
  std::map<std::string, double> by_line;
  Place most;
  for (const auto& [site, amount] : by_site) {
    const Place place = lines.find({site});
    if (!place) continue;
    const double sum = by_line[place->text()] += amount;
    if (!most || sum > by_line[most->text()]) most = place;
  }
  return most;
}

// The launch or the region in which one thread has most to do.
Place longest_serial_part(const evidence::Tally& tally, SourceLines& lines) {
  std::map<double, Frames> by_length = {{0, {}}};
  for (const evidence::KernelTally& kernel : tally.kernels) {
    for (const evidence::Demand& demand : kernel.demands)
      by_length[demand.busiest_threads_accesses] = kernel.largest.frames;
  }
  for (const evidence::RegionTally& region : tally.regions) by_length[region.span] = {region.site};
  return lines.find(by_length.rbegin()->second);
}

}  // namespace

std::optional<Diagnosis> diagnose_condition(const Condition& condition, double reference,
                                            const evidence::Tally& tally, const TestCase& size,
                                            SourceLines& lines) {
  // Nobody is to fail by the error of a sample.
  const double rounding =
      std::ranges::any_of(tally.kernels, &evidence::KernelTally::sampled) ? 0.005 : 1e-9;
  const Measure& measure = condition.measure;
  const double figure = figure_of(tally, measure);
  const bool is_over =
                 condition.at_most && figure * (1 - rounding) > *condition.at_most * reference,
             is_under = figure * (1 + rounding) < condition.at_least.value_or(0) * reference;
  if (!is_over && !is_under) return std::nullopt;

  Diagnosis diagnosis{.kind = Kind::requirement_unmet,
                      .weight = Weight::warning,
                      .seen = {figure_text(measure, tally, format_params(size.shown))},
                      .test = size.shown};
  if (is_fact(measure)) return diagnosis;
  if (measure == Measure(Observed::threads)) {
    diagnosis.place = longest_serial_part(tally, lines);
  } else if (is_over) {
    diagnosis.place = line_with_most(measure, tally, lines);
    if (diagnosis.place) diagnosis.seen.push_back(phrase::most_are_at(diagnosis.place));
  }
  const double share = (is_over ? condition.at_most : condition.at_least).value_or(0);
  Text bound = phrase::verbatim(amount_text(measure, share * reference));
  if (!condition.of.empty())
    bound = phrase::share_of_variant(bound, format_percent(share), amount_text(measure, reference),
                                     condition.of);
  const bool is_of_threads = measure == Measure(Observed::threads) && condition.of.empty();
  const Phrase& at_least = is_of_threads ? phrase::asks_for_threads : phrase::asks_at_least;
  diagnosis.seen.push_back((is_over ? phrase::asks_at_most : at_least)(bound));
  return diagnosis;
}

}  // namespace gpulab
