#include "data/selection.hpp"

#include <set>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "results/ladder.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_rows = 24;

// Hues that stay apart for the common kinds of colour blindness, alternately dark and light.
// Markers differ too.
Style style_of(const Results& results, const std::string& variant, std::size_t run) {
  constexpr std::array<std::uint32_t, 17> colours{
      0x808080, 0xe69f00, 0x0072b2, 0x56b4e9, 0x009e73, 0xd55e00, 0xcc79a7, 0x5b4bb5, 0x999933,
      0xa02c5a, 0x44bbaa, 0xee6677, 0x8c6239, 0xaa44cc, 0xd81b60, 0x00838f, 0x558b2f};
  const VariantRecord* record = find_named(results.variants, variant);
  const Strings names = record && record->rank >= 0 ? Strings() : results.variant_names();
  const auto rank = static_cast<std::size_t>(
      names.empty() ? record->rank : std::ranges::find(names, variant) - names.begin());
  return {colours[rank % colours.size()], static_cast<int>((rank + rank / colours.size()) % 6),
          static_cast<int>(run), rank % 12 >= 6};
}

// What tells the runs apart: the GPU, the CPU, or else the file's name.
Strings label_runs(const Runs& runs) {
  const std::vector<std::function<std::string(const Results&)>> ways = {
      [](const Results& r) {
        return r.machines[0].gpus.empty() ? r.machines[0].cpu : r.machines[0].gpus[0].name;
      },
      [](const Results& r) { return r.machines[0].cpu; },
      [](const Results& r) { return r.file.stem().string(); },
      [](const Results& r) { return r.file.string(); }};
  Strings labels;
  for (const auto& way : ways) {
    labels.clear();
    for (const auto* results : runs) add_once(labels, way(*results));
    if (labels.size() == runs.size()) return labels;
  }
  labels.clear();
  for (std::size_t run = 1; run <= runs.size(); ++run) labels.push_back(std::to_string(run));
  return labels;
}

bool has_settings(const Measurement& m, const Json& wanted) {
  const Json settings = wanted.empty() ? wanted : m.settings();
  return std::ranges::all_of(wanted.items(), [&](const auto& item) {
    return settings.value(item.key(), item.value()) == item.value();
  });
}

void require_known(const Runs& runs, const ChartRequest& request) {
  Strings variants;
  for (const auto* results : runs) {
    if (results->lab != runs[0]->lab)
      throw Error("one chart cannot show different labs: {} and {}", runs[0]->lab, results->lab);
    for (const auto& name : results->variant_names()) add_once(variants, name);
  }
  for (const auto& name : request.variants) {
    if (!has(variants, name))
      throw Error("there is no variant \"{}\" in these results. They have: {}.", name,
                  join(variants));
  }
  for (const auto& [name, value] : request.at.items()) {
    std::set<Json> known;
    for (const auto* results : runs) {
      for (const auto& m : results->measurements) known.insert(m.settings().value(name, Json()));
    }
    known.erase(Json());
    Strings texts;
    for (auto each = known.begin(); each != known.end() && texts.size() < 20; ++each)
      texts.push_back(dump(*each));
    if (!known.contains(value))
      throw Error("nothing was measured at {} = {}. Its values are: {}.", name, format_value(value),
                  texts.empty() ? tr("none") : join(texts));
  }
}

double time_for_choosing(const Shown& shown, Metric metric) {
  return time_of(*shown.m, metric).value_or(Estimate{shown.m->total->median, {}}).value;
}

}  // namespace

Strings sweep_names(const Runs& runs) {
  Strings names;
  for (const auto* results : runs) {
    for (const auto& name : swept_settings(*results)) {
      if (std::ranges::any_of(results->measurements, [&](const Measurement& m) {
            return m.settings().value(name, Json()).is_number();
          }))
        add_once(names, name);
    }
  }
  return names;
}

Selection::Selection(const Runs& runs, const ChartRequest& request)
    : runs_(runs), request_(request), run_labels_(label_runs(runs)), x_(request.x) {
  require_known(runs, request);
  const Strings swept = sweep_names(runs);
  if (!x_.empty() && !has(swept, x_))
    throw Error("these results do not sweep \"{}\". They sweep: {}.", x_,
                swept.empty() ? tr("none") : join(swept));
  for (const auto* results : runs) speedups_.emplace_back(*results, request.baseline);
  for (std::size_t run = 0; run < runs.size(); ++run) {
    for (const auto& m : runs[run]->measurements) {
      if (!time_of(m, Metric::total) ||
          !(request.variants.empty() || has(request.variants, m.variant)) ||
          !has_settings(m, request.at))
        continue;
      timed_.push_back(
          {runs[run], &speedups_[run], &m,
           runs.size() == 1 ? m.variant : fmt::format("{} ({})", m.variant, run_labels_[run]),
           style_of(*runs[run], m.variant, run)});
    }
  }
  // A sweep of which one value could run, such as of GPUs on a machine with one, is the last
  // choice.
  for (const auto& name : x_.empty() ? swept : Strings()) {
    std::set<Json> values;
    for (const auto& shown : timed_) values.insert(shown.m->settings().value(name, Json()));
    values.erase(Json());
    if (x_.empty() && values.size() > 1) x_ = name;
  }
}

// Those at the problem that most runs and variants have, and of such the largest. `free_setting`
// may differ.
std::vector<Shown> Selection::matching(const std::string& free_setting, Chart& chart) const {
  struct Group {
    Json problem;
    std::vector<Shown> members;
    std::set<std::pair<const Results*, std::string>> variants;
    double work = 0;
  };
  std::map<std::string, Group> groups;
  for (const auto& shown : timed_) {
    Json problem = shown.results->problem_of(*shown.m);
    problem.erase(free_setting);
    Group& group = groups[dump(problem)];
    group.problem = std::move(problem);
    group.members.push_back(shown);
    group.variants.emplace(shown.results, shown.m->variant);
    group.work = std::max(group.work, shown.m->work.bytes + shown.m->work.flops);
  }
  if (groups.empty()) return {};
  const Group& best = std::ranges::max_element(groups, {}, [](const auto& entry) {
                        return std::pair{entry.second.variants.size(), entry.second.work};
                      })->second;
  Json fixed = best.problem;
  fixed.update(request_.at);
  if (!fixed.empty())
    chart.caption.push_back(say("At {settings}.", {{"settings", format_params(fixed)}}));
  return best.members;
}

std::vector<Shown> Selection::at_one_problem(Chart& chart) const {
  std::vector<Shown> all = matching("", chart);
  std::map<std::string, std::vector<Json>> settings_of;
  std::map<std::string, Shown> fastest;
  for (const auto& shown : all) {
    settings_of[shown.name].push_back(shown.m->settings());
    Shown& best = fastest.try_emplace(shown.name, shown).first->second;
    if (time_for_choosing(shown, request_.metric) < time_for_choosing(best, request_.metric))
      best = shown;
  }
  if (all.size() > std::max(max_rows, fastest.size())) {
    std::erase_if(all, [&](const Shown& shown) { return fastest.at(shown.name).m != shown.m; });
    chart.caption.push_back(say("Each variant is at its fastest setting."));
  }
  for (auto& shown : all) {
    Json own = Json::object();
    const Json settings = shown.m->settings();
    for (const auto& [name, value] : settings.items()) {
      const auto differs = [&, key = name](const Json& other) {
        return other.value(key, Json()) != settings[key];
      };
      if (std::ranges::any_of(settings_of[shown.name], differs)) own[name] = value;
    }
    if (!own.empty()) shown.name += ", " + format_params(own);
  }
  // Runs of one variant stand together.
  Strings order;
  for (const auto& shown : all) add_once(order, shown.m->variant);
  std::ranges::stable_sort(
      all, {}, [&](const Shown& shown) { return std::ranges::find(order, shown.m->variant); });
  return all;
}

std::vector<std::vector<Shown>> Selection::along_x(Chart& chart) const {
  Strings order;
  std::map<std::string, std::map<double, Shown>> by_name;
  std::set<double> marks;
  bool chosen = false;
  for (Shown shown : matching(x_, chart)) {
    const Json x = shown.m->settings().value(x_, Json());
    if (!x.is_number()) continue;
    marks.insert(shown.x = x);
    add_once(order, shown.name);
    const auto [entry, fresh] = by_name[shown.name].try_emplace(shown.x, shown);
    chosen |= !fresh;
    if (time_for_choosing(shown, request_.metric) <
        time_for_choosing(entry->second, request_.metric))
      entry->second = shown;
  }
  if (chosen) chart.caption.push_back(say("Each variant is at its fastest setting."));
  chart.x = {request_.words.setting(x_),
             Scale::number,
             !marks.empty() && *marks.begin() > 0 && *marks.rbegin() >= 4 * *marks.begin(),
             {marks.begin(), marks.end()}};
  std::vector<std::vector<Shown>> series;
  for (const auto& name : order) {
    auto& points = series.emplace_back();
    for (const auto& entry : by_name[name]) points.push_back(entry.second);
  }
  return series;
}

std::string Selection::processor_of(const Shown& shown) const {
  const Machine& machine = shown.results->machines[shown.m->machine];
  if (!shown.m->on_gpu() || machine.gpus.empty()) return machine.cpu;
  const int count = shown.m->gpus.value_or(1);
  std::string gpu = (count > 1 ? fmt::format("{} × ", count) : "") + machine.gpus[0].name;
  const int products = roof_of(*shown.results, *shown.m).tensor_products;
  if (products == 0) return gpu;
  return say("{gpu}, tensor cores", {{"gpu", gpu}}) +
         (products > 1 ? fmt::format(" ÷ {}", products) : "");
}

std::string Selection::baseline_sentence() const {
  Strings baselines;
  for (const auto& speedups : speedups_) add_once(baselines, speedups.baseline_text());
  return say(
      runs_.size() > 1 ? "Baseline: {baseline}, in each run its own." : "Baseline: {baseline}.",
      {{"baseline", join(baselines, " / ")}});
}

void Selection::finish_caption(Chart& chart) const {
  std::vector<const Measurement*> measurements;
  for (const auto& shown : timed_) measurements.push_back(shown.m);
  if (const std::string pinning = pinning_text(measurements, request_.words);
      !pinning.empty() && chart.notice.empty())
    chart.caption.push_back(pinning);
  for (std::size_t run = 0; run < runs_.size() && chart.notice.empty(); ++run) {
    std::vector<const Measurement*> own;
    for (const auto& shown : timed_) {
      if (shown.results == runs_[run]) own.push_back(shown.m);
    }
    Strings cautions = setting_cautions(*runs_[run], speedups_[run], own, request_.words);
    if (request_.kind == "speedup" || request_.kind == "scaling")
      append(cautions, thread_cautions(speedups_[run], own, request_.words));
    for (const auto& sentence : cautions) add_once(chart.caption, sentence);
  }
  if (request_.is_beside_table) return;
  Strings hardware, missing;
  for (const auto* results : runs_) {
    for (const auto& machine : results->machines)
      add_once(hardware, translated(machine.conditions()));
    for (Absence absence : absences(*results)) {
      std::erase_if(absence.variants, [&](const std::string& name) {
        return !request_.variants.empty() && !has(request_.variants, name);
      });
      absence.reason = absence.reason.substr(
          0, std::min<std::size_t>(absence.reason.find(". "), 300));  // without the fix
      if (!absence.variants.empty()) add_once(missing, absence.text());
    }
  }
  chart.caption.push_back(say("Hardware: {hardware}.", {{"hardware", join(hardware, " / ")}}));
  constexpr std::size_t most = 14;
  if (missing.size() > most) {
    missing[most] = say("and {count} more, which the table lists",
                        {{"count", std::to_string(missing.size() - most)}});
    missing.resize(most + 1);
  }
  if (!missing.empty())
    chart.caption.push_back(say("Not drawn: {variants}.", {{"variants", join(missing, "; ")}}));
}

std::string value_text(double value, Scale scale) {
  if (scale == Scale::seconds) return format_seconds(value);
  return scale == Scale::percent ? format_percent(value)
                                 : format_number(value) + (scale == Scale::times ? "×" : "");
}

std::string tip_for(const Shown& shown, const std::string& what, const Estimate& estimate,
                    Scale scale) {
  const std::string range =
      estimate.interval
          ? tr(" ({low} to {high})", {{"low", value_text(estimate.interval->low, scale)},
                                      {"high", value_text(estimate.interval->high, scale)}})
          : "";
  return fmt::format("{}\n{}\n{}: {}{}", shown.name, format_params(shown.m->settings()), what,
                     value_text(estimate.value, scale), range);
}

}  // namespace gpulab
