#include "report/own_work.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"
#include "results/advice.hpp"
#include "work/changes.hpp"

namespace gpulab {
namespace {

Table verdicts_table(const Standings& standings, const Words& words) {
  Table table{.title = words("The verdict on each task"),
              .columns = {words("file"), words("goal"), words("verdict")}};
  for (const TaskStanding& task : standings) {
    table.rows.push_back({{task.file}, {task.goal}, {task.text()}});
  }
  table.drop_empty_columns();
  return table;
}

// The first finding of each task that is not complete.
Strings shortcomings_of(const Standings& standings) {
  Strings sentences;
  for (const TaskStanding& task : standings) {
    if (task.report() && !task.shortcoming.empty())
      sentences.push_back(
          tr("{label}: {text}", {{"label", task.file}, {"text", task.shortcoming}}));
  }
  return sentences;
}

// Of each of the lab's variants that solved the same problem, the fastest time. The slowest first.
std::vector<std::pair<std::string, Estimate>> rung_times(const Results& results,
                                                         const Measurement& own, Metric metric) {
  const std::string contest = contest_of(results, own);
  std::map<std::string, Estimate> fastest;
  for (const Measurement& m : results.measurements) {
    const auto time = time_of(m, metric);
    if (!time || m.variant.starts_with("my/") || contest_of(results, m) != contest) continue;
    Estimate& best = fastest.try_emplace(m.variant, *time).first->second;
    if (time->value < best.value) best = *time;
  }
  std::vector<std::pair<std::string, Estimate>> times(fastest.begin(), fastest.end());
  std::ranges::stable_sort(times, std::greater(),
                           [](const auto& rung) { return rung.second.value; });
  return times;
}

// A slow rung has too few samples for an interval, but no noise here is a factor of 2.
Estimate with_some_interval(const Estimate& time) {
  return {time.value, time.interval.value_or(Interval{time.value / 2, time.value * 2})};
}

std::string beside_rungs(const Results& results, const Measurement& own, Metric metric,
                         const Words& words) {
  const auto time = time_of(own, metric);
  if (!time) return "";
  std::map<Change, Strings> rungs;
  for (const auto& [name, other] : rung_times(results, own, metric))
    rungs[change_between(with_some_interval(other), with_some_interval(*time))].push_back(
        words("{variant} ({time})", {{"variant", name}, {"time", format_seconds(other.value)}}));
  Strings clauses;
  for (const auto& [change, clause] : {std::pair{Change::faster, msgid("faster than {rungs}")},
                                       {Change::unclear, msgid("not clearly apart from {rungs}")},
                                       {Change::slower, msgid("slower than {rungs}")}}) {
    if (rungs.contains(change)) clauses.push_back(words(clause, {{"rungs", join(rungs[change])}}));
  }
  if (clauses.empty()) return "";
  return words(
      metric == Metric::total ? "In total, {variant} takes {time}: {comparisons}."
                              : "The kernels of {variant} take {time}: {comparisons}.",
      {{"variant", own.variant},
       {"time", format_seconds(time->value)},
       {"comparisons", join(clauses, tr("{clause}; {next}", {{"clause", ""}, {"next", ""}}))}});
}

bool is_of_earlier_code(const Results& results, const VariantRecord& variant) {
  const fs::path workspace = workspace_of(results.file);
  return !workspace.empty() && !changed_since_timed(workspace, results, variant).empty();
}

// The student's variants that have a time for their code as it is.
Strings timed_as_they_are(const Evidence& evidence) {
  Strings names;
  for (const Results& results : evidence.results) {
    for (const VariantRecord& variant : results.variants) {
      if (!variant.file.empty() && largest_solved(results, variant.name) &&
          !is_of_earlier_code(results, variant))
        names.push_back(variant.name);
    }
  }
  return names;
}

// Returns the files that have a time. One of earlier code stands in only where there is no other.
Strings add_own_times(const Results& results, const Strings& up_to_date,
                      const std::string& baseline, const Words& words, Blocks& blocks) {
  const Speedups speedups(results, baseline);
  Table table{
      .title = words("The tasks' times, each at the largest problem that it solved"),
      .columns = {words("variant"), words("file"), words("settings"), words("total"),
                  words("kernel"), words("total speedup"), words("kernel speedup")},
      .notes = {words("Speedups are over {baseline}.", {{"baseline", speedups.baseline_text()}})}};
  Strings timed, sentences;
  for (const VariantRecord& variant : results.variants) {
    const Measurement* m = variant.file.empty() ? nullptr : largest_solved(results, variant.name);
    const bool is_earlier = m && is_of_earlier_code(results, variant);
    if (!m || (is_earlier && has(up_to_date, variant.name))) continue;
    const std::string code =
        is_earlier ? tr("{file}, as it was run", {{"file", variant.file}}) : variant.file;
    timed.push_back(variant.file);
    std::vector<Cell>& row = table.rows.emplace_back(
        std::vector<Cell>{{variant.name}, {code}, {format_params(m->settings())}});
    for (const auto& [metric, figure] :
         {std::pair{Metric::total, m->total}, {Metric::kernel, m->kernel}}) {
      row.push_back(time_of(*m, metric) ? Cell{time_text(*figure), figure->median} : Cell{});
      sentences.push_back(beside_rungs(results, *m, metric, words));
    }
    for (const Metric metric : {Metric::total, Metric::kernel}) {
      const auto speedup = speedups.of(*m, metric);
      row.push_back(speedup ? Cell{format_number(speedup->value) + "×", speedup->value} : Cell{});
    }
  }
  if (timed.empty()) return {};
  table.drop_empty_columns();
  blocks.emplace_back(std::move(table));
  std::erase(sentences, "");
  if (!sentences.empty()) blocks.emplace_back(block::Bullets{sentences});
  return timed;
}

std::string profile_sentence(const Profile& profile, const Words& words) {
  double measured = 0, estimated = 0;
  for (const KernelProfile& kernel : profile.kernels) {
    measured += kernel.measured ? kernel.measured->seconds : 0;
    estimated += kernel.estimate ? kernel.estimate->seconds : 0;
  }
  if (!profile.rungs.empty()) estimated = profile.rungs[0].estimate.seconds;
  if (profile.has_failed) return "";
  if (measured > 0)
    return words(
        "{subject}: its kernels took {time} on the {gpu}, in the one call that was profiled.",
        {{"subject", profile.subject()},
         {"time", format_seconds(measured)},
         {"gpu", profile.real_gpu}});
  if (estimated == 0) return "";
  Strings rungs;
  for (std::size_t r = 1; r < profile.rungs.size(); ++r)
    rungs.push_back(words("{variant} ({time})",
                          {{"variant", profile.rungs[r].name},
                           {"time", '~' + format_seconds(profile.rungs[r].estimate.seconds)}}));
  return words(
             "{subject}: its kernels would take about {time} on the {gpu}. That is an estimate, "
             "and no measurement.",
             {{"subject", profile.subject()},
              {"time", format_seconds(estimated)},
              {"gpu", profile.gpu.title}}) +
         (rungs.empty() ? ""
                        : ' ' + words("The rungs' estimates: {rungs}.", {{"rungs", join(rungs)}}));
}

// Why the student's files that have no time have none.
Strings untimed_sentences(const Results& results) {
  Strings sentences;
  for (Absence absence : absences(results)) {
    std::erase_if(absence.variants,
                  [](const std::string& name) { return !name.starts_with("my/"); });
    absence.reason = absence.reason.substr(0, absence.reason.find(". "));  // without the fix
    if (!absence.variants.empty()) sentences.push_back(absence.text());
  }
  return sentences;
}

}  // namespace

Blocks own_work_blocks(const Evidence& evidence, const Standings& standings,
                       const std::string& baseline, const Words& words) {
  Blocks blocks;
  if (!standings.empty()) blocks.emplace_back(verdicts_table(standings, words));
  if (const Strings found = shortcomings_of(standings); !found.empty())
    blocks.emplace_back(block::Bullets{found});
  const Strings up_to_date = timed_as_they_are(evidence);
  Strings timed, others;
  for (const Results& results : evidence.results) {
    if (results.is_example || !is_of_lab_in(evidence.workspace, results)) continue;
    for (const Results& part : split_by_function(results))
      append(timed, add_own_times(part, up_to_date, baseline, words, blocks));
    for (const std::string& sentence : untimed_sentences(results)) add_once(others, sentence);
  }
  for (const Profile& profile : evidence.profiles) {
    if (!has(timed, profile.file)) others.push_back(profile_sentence(profile, words));
  }
  std::erase(others, "");
  if (!others.empty()) blocks.emplace_back(block::Bullets{others});
  return blocks;
}

}  // namespace gpulab
