#include "profile/profile_tables.hpp"

#include <cmath>

#include "base/translation.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

using enum Counter;

Cell amount_cell(double value) { return {format_short(std::round(value)), value}; }
Cell bytes_cell(double bytes) { return {format_bytes(bytes), bytes}; }
std::string ratio_of(double part, double whole) {
  return fmt::format("{:.3g}", std::round(10 * part / std::max(whole, 1.0)) / 10);
}

std::string sides_text(evidence::Sides sides) {
  if (sides.z > 1) return fmt::format("{} x {} x {}", sides.x, sides.y, sides.z);
  return sides.y > 1 ? fmt::format("{} x {}", sides.x, sides.y) : format_count(sides.x);
}

// How the files in data/gpus say it.
[[maybe_unused]] constexpr const char* usual_accuracy =
    msgid("within {} times for {} of {} test kernels, and within {} times for {}");

std::string accuracy_text(const EstimatedGpu& gpu, const Words& words) {
  if (!gpu.calibrated)
    return words(
        "This is no measurement, and this GPU is uncalibrated: its figures are published ones, and "
        "the error is not known.");
  if (gpu.accuracy.empty())
    return words("This is no measurement, and its error on this GPU is not known.");
  return words("This is no measurement. Such estimates are {accuracy}.",
               {{"accuracy", translated(words(gpu.accuracy))}});
}

std::string bounds_text(const TimeEstimate& estimate, const Words& words) {
  constexpr std::size_t most_shown = 3;
  std::multimap<double, Limit, std::greater<>> largest;
  for (const auto& [limit, seconds] : estimate.bounds) largest.emplace(seconds, limit);
  Strings parts;
  for (const auto& [seconds, limit] : largest) {
    if (parts.size() < most_shown && seconds > 0)
      parts.push_back(words(name_of(limit)) + ' ' + format_seconds(seconds));
  }
  return words("Each limit alone would take: {bounds}.", {{"bounds", join(parts)}});
}

std::string occupancy_text(const Resources& resources, const Occupancy& occupancy,
                           const Words& words) {
  return words("Registers in a thread: {registers}. Occupancy: {share}, bound by {bound}.",
               {{"registers", std::to_string(resources.registers)},
                {"share", format_percent(occupancy.share)},
                {"bound", words(name_of(occupancy.bound))}});
}

Table copies_table(const Profile& profile, const Words& words) {
  constexpr std::array directions = {msgid("to the GPU"), msgid("from the GPU"),
                                     msgid("within the GPU")};
  Table table{.title = words("Copies"),
              .columns = {words("line"), words("direction"), words("copies"), words("bytes"),
                          words("may overlap a kernel")}};
  for (const auto& [place, tally] : profile.copies) {
    const double share = tally.overlapping_bytes / std::max(tally.bytes, 1.0);
    table.rows.push_back({{place.text()},
                          {words(directions.at(static_cast<std::size_t>(tally.direction)))},
                          amount_cell(tally.copies),
                          bytes_cell(tally.bytes),
                          {format_percent(share), share}});
  }
  return table;
}

Table timeline_table(const Profile& profile, const Words& words) {
  Table table{.title = words("Measured on the {gpu}", {{"gpu", profile.real_gpu}}),
              .columns = {words("activity"), words("busy for")}};
  if (profile.timeline.empty()) return table;
  const BusyTimes busy = busy_times(profile.timeline);
  for (const auto& [name, seconds] : {std::pair{msgid("kernels"), busy.kernel},
                                      {msgid("copies to the GPU"), busy.h2d},
                                      {msgid("copies from the GPU"), busy.d2h},
                                      {msgid("any of them"), busy.any}})
    table.rows.push_back({{words(name)}, {format_seconds(seconds), seconds}});
  return table;
}

Table loops_table(const Profile& profile, const Words& words) {
  Table table{
      .title = words("Regions and loops"),
      .columns = {words("line"), words("what"), words("runs or iterations"), words("parallelism")}};
  for (const LoopProfile& loop : profile.loops)
    table.rows.push_back(
        {{loop.place.text()},
         {words(loop.is_region ? "region" : "loop")},
         amount_cell(loop.count),
         {loop.parallelism ? format_count(std::llround(*loop.parallelism)) : words(loop.shared)}});
  table.notes = {words("A region's parallelism is its work over its longest chain of steps.")};
  return table;
}

Table rungs_table(const Profile& profile, const Words& words) {
  Table table{.title = words("Beside the lab's rungs"),
              .columns = {words("code"), words("global load sectors"), words("shared wavefronts"),
                          words("instructions"), words("estimate"), words("limit")},
              .notes = {words("The estimates are for the kernels on the {gpu}.",
                              {{"gpu", profile.gpu.title}}) +
                        ' ' + accuracy_text(profile.gpu, words)}};
  for (const auto& [name, counts, estimate] : profile.rungs)
    table.rows.push_back({{name},
                          amount_cell(counts[load_sectors]),
                          amount_cell(counts[shared_wavefronts]),
                          amount_cell(counts[instructions]),
                          {"~" + format_seconds(estimate.seconds), estimate.seconds},
                          {words(name_of(estimate.limit))}});
  return table;
}

}  // namespace

std::string headline_of(const Profile& profile) {
  return tr(profile.ran_on_gpu ? "{subject}: profiled on the {gpu}"
                               : "{subject}: profiled on the emulator",
            {{"subject", profile.subject()}, {"gpu", profile.real_gpu}});
}

Strings summary_of(const Profile& profile, const KernelProfile& kernel, const Words& words) {
  Strings lines = {
      words(kernel.launches == 1
                ? "One launch, with a grid of {grid} and blocks of {block}."
                : "{launches} launches, the largest with a grid of {grid} and blocks of {block}.",
            {{"launches", format_count(kernel.launches)},
             {"grid", sides_text(kernel.grid)},
             {"block", sides_text(kernel.block)}})};
  if (kernel.sampled) lines[0] += ' ' + words("The counts are scaled from a sample.");
  if (kernel.resources && kernel.occupancy)
    lines.push_back(occupancy_text(*kernel.resources, *kernel.occupancy, words));
  if (const auto& measured = kernel.measured)
    lines.push_back(words(measured->limit ? "Measured on the {gpu}: {time}, limited by {limit}."
                                          : "Measured on the {gpu}: {time}.",
                          {{"gpu", profile.real_gpu},
                           {"time", format_seconds(measured->seconds)},
                           {"limit", words(name_of(measured->limit.value_or(Limit())))}}));
  if (const auto& estimate = kernel.estimate)
    append(lines, {words("Estimate for the {gpu}: about {time}, limited by {limit}.",
                         {{"gpu", profile.gpu.title},
                          {"time", format_seconds(estimate->seconds)},
                          {"limit", words(name_of(estimate->limit))}}) +
                       ' ' + accuracy_text(profile.gpu, words),
                   bounds_text(*estimate, words)});
  return lines;
}

std::string remarks_on(const Counts& line, const Words& words) {
  Strings remarks;
  const auto add_access = [&](const char* many, Counter requests, Counter cost, Counter ideal) {
    if (line[requests] < 1) return;
    std::string text = words(many, {{"count", format_short(std::round(line[requests]))},
                                    {"each", ratio_of(line[cost], line[requests])}});
    if (text.ends_with(" 1 sectors") || text.ends_with(" 1 wavefronts")) text.pop_back();
    if (line[cost] > 1.4 * line[ideal])
      text += words(", where {ideal} would do", {{"ideal", ratio_of(line[ideal], line[requests])}});
    remarks.push_back(text);
  };
  add_access(msgid("{count} loads of {each} sectors"), load_requests, load_sectors,
             load_sectors_ideal);
  add_access(msgid("{count} stores of {each} sectors"), store_requests, store_sectors,
             store_sectors_ideal);
  add_access(msgid("{count} shared requests of {each} wavefronts"), shared_requests,
             shared_wavefronts, shared_wavefronts_ideal);
  for (const auto& [counter, text] :
       {std::pair{texture_requests, msgid("{count} texture requests")},
        {atomics, msgid("{count} atomics")},
        {barriers, msgid("{count} barriers")},
        {flops, msgid("{count} flops")}}) {
    if (line[counter] >= 1)
      remarks.push_back(words(text, {{"count", format_short(std::round(line[counter]))}}));
  }
  if (remarks.empty())
    remarks.push_back(
        words("{count} instructions", {{"count", format_short(std::round(line[instructions]))}}));
  if (line[instructions] > 0 && line.active_lanes() < 28)
    remarks.push_back(
        words("{lanes} of 32 lanes active", {{"lanes", ratio_of(line.active_lanes(), 1)}}));
  return join(remarks, "; ");
}

Table counts_table(const KernelProfile& kernel, const Words& words) {
  Table table{.columns = {words("count")}};
  std::vector<const Counted*> sides;
  const auto add_side = [&](const std::optional<Counted>& counted, const char* name) {
    if (!counted) return;
    sides.push_back(&*counted);
    table.columns.push_back(words(name));
  };
  if (kernel.measured) add_side(kernel.measured->counted, msgid("hardware"));
  add_side(kernel.emulated, msgid("emulator"));
  const auto add_row = [&](const char* name, const std::function<Cell(const Counted&)>& cell_of) {
    std::vector<Cell> row = {{words(name)}};
    for (const Counted* side : sides) row.push_back(cell_of(*side));
    if (std::ranges::any_of(row, [](const Cell& cell) { return cell.number > 0.0; }))
      table.rows.push_back(row);
  };
  const auto add_counter = [&](const char* name, Counter counter) {
    add_row(name, [&](const Counted& side) { return amount_cell(side.counts[counter]); });
  };
  add_counter(msgid("global load requests"), load_requests);
  add_counter(msgid("global load sectors"), load_sectors);
  add_row(msgid("bytes that threads load"),
          [](const Counted& side) { return bytes_cell(side.counts[load_bytes]); });
  add_counter(msgid("texture requests"), texture_requests);
  add_counter(msgid("global store requests"), store_requests);
  add_counter(msgid("global store sectors"), store_sectors);
  add_row(msgid("bytes past the caches"),
          [](const Counted& side) { return bytes_cell(side.memory_bytes); });
  add_counter(msgid("shared wavefronts"), shared_wavefronts);
  add_row(msgid("bank conflicts"),
          [](const Counted& side) { return amount_cell(side.counts.bank_conflicts()); });
  add_counter(msgid("constant requests"), constant_requests);
  add_counter(msgid("atomics"), atomics);
  add_counter(msgid("barriers"), barriers);
  add_counter(msgid("flops"), flops);
  add_row(msgid("active lanes"), [](const Counted& side) {
    return Cell{ratio_of(side.counts.active_lanes(), 1), side.counts.active_lanes()};
  });
  return table;
}

Table lines_table(const Profile& profile, const KernelProfile& kernel, std::size_t most,
                  const Words& words) {
  Table table{.title = words("The lines that cost most"),
              .columns = {words("line"), words("cost"), words("code"), words("what it does")}};
  if (!kernel.best_counts()) return table;
  for (const LineProfile* line : costliest_lines(*kernel.best_counts(), most))
    table.rows.push_back({{line->place.text()},
                          {format_percent(line->cost), line->cost},
                          {profile.source_at(line->place)},
                          {remarks_on(line->counts, words)}});
  return table;
}

std::vector<Table> other_tables(const Profile& profile, const Words& words) {
  std::vector<Table> tables = {loops_table(profile, words), copies_table(profile, words),
                               timeline_table(profile, words), rungs_table(profile, words)};
  std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
  return tables;
}

}  // namespace gpulab
