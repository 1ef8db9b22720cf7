#include "report/findings.hpp"

#include "base/units.hpp"
#include "data/kinds.hpp"
#include "results/ladder.hpp"

namespace gpulab {
namespace {

std::string times_text(const std::optional<Estimate>& speedup) {
  return speedup ? format_number(speedup->value) : "?";
}

// Of those that `counts`, the one with the least total time.
template <class F>
const Shown* fastest_of(const std::vector<Shown>& all, F counts) {
  const Shown* best = nullptr;
  for (const auto& shown : all) {
    if (counts(*shown.m) && (!best || shown.m->total->median < best->m->total->median))
      best = &shown;
  }
  return best;
}

void add_gpu_sentences(const Shown& gpu, const ReportTemplate& form, Strings& sentences) {
  const auto kernel = gpu.speedups->of(*gpu.m, Metric::kernel),
             total = gpu.speedups->of(*gpu.m, Metric::total);
  if (kernel && total && gpu.m->variant != gpu.speedups->baseline()) {
    sentences.push_back(form.sentence("kernel", {{"variant", gpu.name},
                                                 {"baseline", gpu.speedups->baseline()},
                                                 {"kernel", times_text(kernel)},
                                                 {"total", times_text(total)}}));
  }
  if (const auto parts = breakdown_of(*gpu.m)) {
    sentences.push_back(form.sentence(
        "copies",
        {{"variant", gpu.name},
         {"share", format_percent((parts->copy_in + parts->copy_out) / gpu.m->total->median)}}));
  }
}

// A slow baseline makes any GPU look good, so the GPU is set against the best that the CPU does.
void add_against_best_cpu(const std::vector<Shown>& all, const ReportTemplate& form,
                          Strings& sentences) {
  const Shown* gpu = fastest_of(all, [](const Measurement& m) { return m.on_gpu(); });
  const Shown* cpu = fastest_of(all, [&](const Measurement& m) {
    return gpu && !m.on_gpu() && m.machine == gpu->m->machine;
  });
  const auto is_other_cpu_variant = [&](const Shown& shown) {
    return !shown.m->on_gpu() && shown.m->variant != shown.speedups->baseline();
  };
  if (!cpu || std::ranges::none_of(all, is_other_cpu_variant)) return;
  const double time = cpu->m->total->median;
  const auto kernel = time_of(*gpu->m, Metric::kernel);
  sentences.push_back(
      form.sentence(kernel ? "best_cpu" : "best_cpu_total",
                    {{"gpu", gpu->name},
                     {"cpu", cpu->name},
                     {"total", format_number(time / gpu->m->total->median)},
                     {"kernel", kernel ? format_number(time / kernel->value) : ""}}));
}

// Only the largest, since the table has every gain.
void add_largest_gain(const Results& results, const std::vector<Shown>& all,
                      const ReportTemplate& form, Strings& sentences) {
  const Gains gains(results);
  const Shown* largest = nullptr;
  Gain gain{.times = 1};  // a slowdown is no step up
  for (const Shown& shown : all) {
    const auto own = gains.of(*shown.m);
    if (!own || own->times <= gain.times) continue;
    largest = &shown;
    gain = *own;
  }
  if (!largest) return;
  sentences.push_back(form.sentence(gain.metric == Metric::total ? "gain" : "kernel_gain",
                                    {{"variant", largest->name},
                                     {"below", gain.below->variant},
                                     {"times", format_number(gain.times)}}));
}

}  // namespace

Strings findings_of(const Results& results, const std::string& baseline,
                    const ReportTemplate& form) {
  const ChartRequest request{.baseline = baseline};
  const Selection selection({&results}, request);
  Chart unused;
  const std::vector<Shown> all = selection.at_one_problem(unused);
  const Shown* best = fastest_of(all, [](const Measurement&) { return true; });
  // Which is fastest cannot be said while some have no time that counts.
  if (!best || results.is_disturbed()) return {};
  Strings sentences = {
      form.sentence("fastest", {{"settings", format_params(results.problem_of(*best->m))},
                                {"variant", best->name},
                                {"time", format_seconds(best->m->total->median)}})};
  if (const auto speedup = best->speedups->of(*best->m, Metric::total);
      speedup && best->m->variant != best->speedups->baseline()) {
    sentences.push_back(form.sentence("speedup", {{"variant", best->name},
                                                  {"total", times_text(speedup)},
                                                  {"baseline", best->speedups->baseline()}}));
  }
  add_against_best_cpu(all, form, sentences);
  add_largest_gain(results, all, form, sentences);
  const Shown* own = fastest_of(
      all, [](const Measurement& m) { return m.ran_on == "gpu" && m.variant.starts_with("my/"); });
  const auto first_gpu =
      std::ranges::find(all, "gpu", [](const Shown& shown) { return shown.m->ran_on; });
  if (first_gpu != all.end()) {
    const Shown* plainest =
        fastest_of(all, [&](const Measurement& m) { return m.variant == first_gpu->m->variant; });
    add_gpu_sentences(own ? *own : *plainest, form, sentences);
  }

  const RateUnit unit = rate_unit(results);
  const Shown& busiest = *std::ranges::max_element(all, {}, [&](const Shown& shown) {
    return rate_of(*shown.m, unit).value_or(Estimate()).value;
  });
  const auto rate = rate_of(*busiest.m, unit);
  if (const auto share = share_of_peak(results, *busiest.m);
      rate && peak_standing(results, *busiest.m) == PeakStanding::within) {
    sentences.push_back(
        form.sentence("peak", {{"variant", busiest.name},
                               {"rate", format_number(rate->value) + ' ' + unit.name},
                               {"share", format_percent(*share)}}));
  }
  if (fixed_params(results).size() < results.problem_of(*best->m).size() &&
      !selection.x().empty()) {
    Chart sizes;
    const auto crossover = find_crossover(selection.along_x(sizes), Metric::total);
    // If the GPU wins at the smallest size too, where it begins to was not measured.
    if (crossover &&
        std::ranges::any_of(sizes.x.marks, [&](double x) { return x < crossover->x; })) {
      sentences.push_back(form.sentence("crossover", {{"parameter", selection.x()},
                                                      {"value", format_short(crossover->x)},
                                                      {"gpu", crossover->gpu},
                                                      {"cpu", crossover->cpu}}));
    }
  }
  if (const Measurement* worst = least_exact(results)) {
    const Deviation& error = *worst->error;
    sentences.push_back(
        results.element == OutputType::integer
            ? form.sentence("differing", {{"variant", worst->variant},
                                          {"share", format_percent(error.differing)}})
            : form.sentence("rounding", {{"variant", worst->variant},
                                         {"absolute", format_error(error.absolute)},
                                         {"relative", fmt::format("{:.1e}", error.relative)},
                                         {"ulps", format_number(error.ulps)}}));
  } else if (best->m->error) {
    sentences.push_back(form.sentence("exact", {}));
  }
  std::erase(sentences, "");
  return sentences;
}

}  // namespace gpulab
