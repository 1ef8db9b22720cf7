#include "report/run_blocks.hpp"

#include "base/translation.hpp"
#include "base/units.hpp"
#include "drawing/qt_text.hpp"
#include "report/findings.hpp"
#include "results/tables.hpp"

namespace gpulab {
namespace {

Strings peak_sentences(const Machine& machine, const ReportTemplate& form) {
  Strings lines;
  for (const auto& [name, peak] : {std::pair{"CPU", machine.cpu_peak}, {"GPU", machine.gpu_peak}}) {
    if (peak.bytes_per_s <= 0 || peak.was_busy) continue;
    lines.push_back(form.sentence("peaks", {{"processor", name},
                                            {"bandwidth", format_number(peak.bytes_per_s / 1e9)},
                                            {"float", format_number(peak.f32_flops / 1e9)},
                                            {"double", format_number(peak.f64_flops / 1e9)}}));
    if (peak.tensor_flops > 0)
      lines.push_back(
          form.sentence("tensor_peak", {{"half", format_number(peak.tensor_flops / 1e9)}}));
  }
  return lines;
}

Table table_of_run(Results results, const std::string& baseline, const ReportTemplate& form) {
  constexpr std::size_t most_rows = 200;
  // Why a variant was skipped belongs in a report, but not how to install a driver.
  for (Measurement& m : results.measurements) {
    if (m.status == Status::skipped) m.reason = m.reason.substr(0, m.reason.find(". "));
  }
  Table table = summary_table(results, baseline, form.words);
  if (table.rows.size() > most_rows) {
    table.notes.push_back(form.sentence(
        "long_table",
        {{"shown", std::to_string(most_rows)}, {"rows", std::to_string(table.rows.size())}}));
    table.rows.resize(most_rows);
  }
  return table;
}

// How fast each variant is, how that changes along a sweep, and what best explains it.
Strings telling_charts(const Results& results) {
  const auto any = [&](auto holds) { return std::ranges::any_of(results.measurements, holds); };
  const bool overlaps = any([](const Measurement& m) {
    return std::ranges::any_of(m.timeline, [&](const Activity& activity) {
      return activity.stream != m.timeline[0].stream;
    });
  });
  const bool is_about_copies = std::ranges::any_of(
      results.variants, [](const VariantRecord& variant) { return variant.buffers == "pinned"; });
  const bool is_about_arithmetic = rate_unit(results).amount == &Work::flops;
  const bool has_gpu_times =
      any([](const Measurement& m) { return time_of(m, Metric::kernel).has_value(); });
  Strings kinds = {"speedup", "scaling"};
  if (has_gpu_times && is_about_copies) {
    kinds.emplace_back(overlaps ? "timeline" : "breakdown");
  } else {
    kinds.emplace_back(is_about_arithmetic ? "roofline" : "throughput");
  }
  return kinds;
}

// One bar, or one variant over itself, says nothing.
bool says_something(const Chart& chart) {
  return chart.notice.empty() && chart.rows.size() + chart.lines.size() > 1;
}

void add_charts(const Results& results, ChartRequest request, Blocks& blocks) {
  const std::size_t before = blocks.size();
  for (const std::string& kind : telling_charts(results)) {
    request.kind = kind;
    if (Chart chart = make_chart({&results}, request); says_something(chart))
      blocks.emplace_back(block::Figure(std::move(chart)));
  }
  if (blocks.size() > before) return;
  request.kind = "time";
  if (Chart chart = make_chart({&results}, request); chart.notice.empty() && !chart.lines.empty())
    blocks.emplace_back(block::Figure(std::move(chart)));
}

void add_saved_picture(const Results& results, const ReportTemplate& form, Blocks& blocks) {
  for (const auto& [measurement, file] : saved_pictures(results)) {
    const QImage image(qt(file));
    if (image.isNull()) continue;
    blocks.emplace_back(block::Picture{
        image.width() > 1024
            ? image.scaledToWidth(2048).scaledToWidth(1024, Qt::SmoothTransformation)
            : image,
        form.sentence("image", {{"variant", measurement->variant},
                                {"settings", format_params(results.problem_of(*measurement))}})});
    return;
  }
}

}  // namespace

Strings machine_sentences(const Evidence& evidence, const ReportTemplate& form) {
  // Peaks differ a little each time that they are measured, so a machine has those of its last run.
  std::map<std::string, const Machine*> machines;
  Strings lines, compilers;
  for (const Results& results : evidence.results) {
    for (const Machine& machine : results.machines) machines[machine.hardware()] = &machine;
    for (const auto& variant : results.variants) add_once(compilers, variant.compiler);
  }
  for (const auto& [hardware, machine] : machines) {
    lines.push_back(form.sentence("machine", {{"hardware", translated(hardware)},
                                              {"memory", format_bytes(machine->memory_bytes)},
                                              {"system", machine->system}}));
    append(lines, peak_sentences(*machine, form));
  }
  std::map<std::string, Strings> profiled;  // the files, by where
  for (const Profile& profile : evidence.profiles)
    add_once(profiled[form.sentence(profile.ran_on_gpu ? "profiled_on_gpu" : "profiled_on_emulator",
                                    {{"gpu", profile.real_gpu}})],
             profile.file);
  for (const auto& [where, files] : profiled)
    lines.push_back(profiled.size() == 1
                        ? where
                        : tr("{label}: {text}", {{"label", join(files)}, {"text", where}}));
  std::erase(compilers, "");
  if (!compilers.empty())
    lines.push_back(form.sentence("compilers", {{"compilers", join(compilers)}}));
  std::erase(lines, "");
  return lines;
}

Blocks blocks_of(const Results& results, const Section& section, const std::string& baseline,
                 const ReportTemplate& form) {
  const auto shows = [&](ReportPart part) { return has(section.show, part); };
  const std::vector<Results> parts = split_by_function(results);
  Blocks blocks;
  for (const Results& part : parts) {
    const bool has_figures =
        shows(ReportPart::findings) || shows(ReportPart::table) || shows(ReportPart::charts);
    if (parts.size() > 1 && has_figures)
      blocks.emplace_back(block::Heading{
          format_value(part.measurements.at(0).params.value("function", Json(""))), 4});
    if (const Strings findings =
            shows(ReportPart::findings) ? findings_of(part, baseline, form) : Strings();
        !findings.empty())
      blocks.emplace_back(block::Bullets{findings});
    if (shows(ReportPart::table)) blocks.emplace_back(table_of_run(part, baseline, form));
    if (shows(ReportPart::charts))
      add_charts(part,
                 {.baseline = baseline,
                  .words = form.words,
                  .is_beside_table = shows(ReportPart::table) && !results.is_example},
                 blocks);
  }
  if (shows(ReportPart::image)) add_saved_picture(results, form, blocks);
  return blocks;
}

}  // namespace gpulab
