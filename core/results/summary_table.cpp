#include <map>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "results/advice.hpp"
#include "results/ladder.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

Cell time_cell(const std::optional<Figure>& figure) {
  return figure ? Cell{time_text(*figure), figure->median} : Cell{};
}

// With no number behind it, so that nothing sorts or computes by it.
Cell disturbed_cell(const std::optional<Figure>& figure) {
  return figure ? Cell{tr("{time} (disturbed)", {{"time", format_seconds(figure->median)}})}
                : Cell{};
}

Cell total_cell(const Measurement& m) {
  if (time_of(m, Metric::total)) return time_cell(m.total);
  return m.disturbed && m.total ? disturbed_cell(m.total) : Cell{tr(m.standing())};
}

Cell kernel_cell(const Measurement& m) {
  if (time_of(m, Metric::kernel)) return time_cell(m.kernel);
  return m.disturbed ? disturbed_cell(m.kernel) : Cell{};
}

Cell estimate_cell(const std::optional<Estimate>& estimate, std::string_view suffix = "") {
  return estimate ? Cell{format_number(estimate->value) + std::string(suffix), estimate->value}
                  : Cell{};
}

Cell share_cell(const Results& results, const Measurement& m, const Words& words) {
  const auto share = share_of_peak(results, m);
  switch (peak_standing(results, m)) {
    case PeakStanding::within: return {format_percent(*share), share};
    case PeakStanding::in_cache: return {words("in cache"), share};
    case PeakStanding::above: return {words("above"), share};
    default: return {};
  }
}

std::vector<Cell> gain_cells(const std::optional<Gain>& gain) {
  if (!gain) return {{}, {}};
  return {estimate_cell(Estimate{gain->times, {}}, "×"), {gain->below->variant}};
}

// How to read the columns of the gains and of the peaks, where they need it.
Strings column_notes(const Results& results, const Gains& gains, const Words& words) {
  Strings notes, above_on_cpu, above_on_gpu;
  std::map<int, Strings> by_tensor_products;
  for (const auto& m : results.measurements) {
    if (gains.of(m)) {
      add_once(notes, words("Gain is over the rung below: in kernel time for a variant that is "
                            "given its data on the GPU, else in total."));
    }
    if (m.ran_on == "cpu" && results.machines[m.machine].cpu_peak.was_busy)
      add_once(notes, words("The CPU has no share of peak, since other programs were running when "
                            "its peaks were measured."));
    const PeakStanding standing = peak_standing(results, m);
    if (standing == PeakStanding::above)
      add_once(m.on_gpu() ? above_on_gpu : above_on_cpu, m.variant);
    if (const int products = roof_of(results, m).tensor_products;
        products > 0 && standing != PeakStanding::unknown)
      add_once(by_tensor_products[products], m.variant);
  }
  for (const auto& [products, variants] : by_tensor_products) {
    const char* sentence = products == 1
                               ? msgid("For {variants} the peak is that of the tensor cores.")
                               : msgid(
                                     "For {variants} the peak is that of the tensor cores, with "
                                     "each multiply-add counted {count} times.");
    notes.push_back(
        words(sentence, {{"variants", join(variants)}, {"count", std::to_string(products)}}));
  }
  if (!above_on_cpu.empty())
    notes.push_back(
        words("Above the measured peak: {variants}. That takes less work than the lab counts, help "
              "from caches, or a peak that is too low; `gpulab doctor --peaks` measures it again.",
              {{"variants", join(above_on_cpu)}}));
  if (!above_on_gpu.empty())
    notes.push_back(
        words("Above the measured peak: {variants}. Tensor cores and caches can do "
              "that, and so can less work than the lab counts.",
              {{"variants", join(above_on_gpu)}}));
  return notes;
}

// By problem, in the order of the run. A variant that was skipped everywhere is only in the notes.
std::vector<std::vector<const Measurement*>> grouped(const Results& results) {
  Strings tried;
  for (const auto& m : results.measurements) {
    if (m.status != Status::skipped) add_once(tried, m.variant);
  }
  std::map<std::string, std::size_t> group_of;
  std::vector<std::vector<const Measurement*>> groups;
  for (const auto& m : results.measurements) {
    if (!has(tried, m.variant)) continue;
    const auto [entry, fresh] = group_of.try_emplace(dump(results.problem_of(m)), groups.size());
    if (fresh) groups.emplace_back();
    groups[entry->second].push_back(&m);
  }
  return groups;
}

Strings summary_notes(const Results& results, const Speedups& speedups, const Gains& gains,
                      const Words& words) {
  std::vector<const Measurement*> all;
  Strings hardware, untraced, notes;
  bool kernels = false, few_samples = false, no_baseline = false;
  for (const auto& m : results.measurements) {
    all.push_back(&m);
    add_once(hardware, translated(results.machines[m.machine].conditions()));
    if (!m.no_trace.empty()) add_once(untraced, m.no_trace);
    kernels |= m.kernel.has_value();
    few_samples |= (m.total && !m.total->interval) || (m.kernel && !m.kernel->interval);
    no_baseline |= m.total && !speedups.baseline_for(m);
  }
  notes.push_back(words("Hardware: {hardware}.", {{"hardware", join(hardware, " / ")}}));
  notes.push_back(words("Speedups are over {baseline}.", {{"baseline", speedups.baseline_text()}}) +
                  ' ' + words("Times are medians ± their 95% interval.") +
                  (few_samples ? ' ' + words("±? had under 6 samples.") : ""));
  if (no_baseline)
    notes.push_back(words("There is no speedup where {baseline} has no time.",
                          {{"baseline", speedups.baseline()}}));
  if (kernels)
    notes.push_back(
        words("Total includes the copies. Kernel does not, and gives a GPU variant's rate and "
              "share of peak."));
  append(notes, column_notes(results, gains, words));
  append(notes, thread_cautions(speedups, all, words));
  append(notes, setting_cautions(results, speedups, all, words));
  if (const std::string pinning = pinning_text(all, words); !pinning.empty())
    notes.push_back(pinning);
  if (const Measurement* worst = least_exact(results))
    notes.push_back(
        words("Largest error, {variant}: {error}.",
              {{"variant", worst->variant}, {"error", error_sentence(results, *worst->error)}}));
  for (const auto& reason : untraced)
    notes.push_back(words("No kernel times: {reason}", {{"reason", translated(reason)}}));
  for (const auto& absence : absences(results)) notes.push_back(absence.text());
  if (results.is_disturbed())
    notes.push_back(
        words("What another program disturbed gives no speedup, and its times may be far too long. "
              "`gpulab run --resume` measures it again."));
  if (!results.complete)
    notes.push_back(words("This run is not complete: `gpulab run --resume` finishes it."));
  return notes;
}

}  // namespace

Table summary_table(const Results& results, const std::string& baseline, const Words& words) {
  const Speedups speedups(results, baseline);
  const Gains gains(results);
  const RateUnit unit = rate_unit(results);
  const Strings swept = swept_settings(results);
  const Json fixed = fixed_params(results);
  Table table{
      .title = results.shown_title() + (fixed.empty() ? "" : " (" + format_params(fixed) + ")"),
      .notes = summary_notes(results, speedups, gains, words)};
  for (const std::string& name : swept) table.columns.push_back(words.setting(name));
  append(table.columns, {words("variant"), words("total"), words("kernel"), words("total speedup"),
                         words("kernel speedup"), words("gain"), words("over"), words(unit.name),
                         words("of peak"), words("error")});
  const auto groups = grouped(results);
  for (const auto& group : groups) {
    if (group.size() > 1 || groups[0].size() > 1) table.group_starts.push_back(table.rows.size());
    for (const Measurement* m : group) {
      auto& row = table.rows.emplace_back();
      const Json settings = m->settings();
      for (const auto& name : swept) {
        const Json value = settings.value(name, Json(""));
        row.push_back({format_value(value),
                       value.is_number() ? std::optional(value.get<double>()) : std::nullopt});
      }

      append(row, {{m->variant},
                   total_cell(*m),
                   kernel_cell(*m),
                   estimate_cell(speedups.of(*m, Metric::total), "×"),
                   estimate_cell(speedups.of(*m, Metric::kernel), "×")});
      append(row, gain_cells(gains.of(*m)));
      append(row, {estimate_cell(rate_of(*m, unit)), share_cell(results, *m, words),
                   m->error ? Cell{error_brief(results, *m->error), m->error->relative} : Cell{}});
    }
  }
  table.drop_empty_columns();
  return table;
}

std::string variant_remarks(const Results& results) {
  // Of each variant only the last, or a sweep would bury the table.
  std::string text;
  for (const auto& name : results.variant_names()) {
    const Measurement *noted = nullptr, *printed = nullptr;
    for (const auto& m : results.measurements) {
      if (m.variant == name && !m.notes.empty()) noted = &m;
      if (m.variant == name && !m.output.empty() && !(printed && is_failure(printed->status)))
        printed = &m;
    }
    if (noted) {
      text += '\n' +
              tr("{variant} noted, at {settings}:",
                 {{"variant", name}, {"settings", format_params(noted->settings())}}) +
              '\n';
      for (const auto& [key, value] : noted->notes.items())
        text += fmt::format("  {}: {}\n", translated(key), format_value(value));
    }
    if (printed)
      text += '\n' +
              tr("{variant} printed, at {settings}:",
                 {{"variant", name}, {"settings", format_params(printed->settings())}}) +
              '\n' + indent(printed->output, 2);
  }
  return printable(text + advice_text(results));
}

}  // namespace gpulab
