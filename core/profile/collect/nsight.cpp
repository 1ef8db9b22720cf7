#include "profile/collect/nsight.hpp"

#include <boost/algorithm/string/finder.hpp>
#include <boost/algorithm/string/iter_find.hpp>
#include <cstdlib>

#include "base/translation.hpp"
#include "profile/collect/resources.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

const std::map<Counter, const char*>& counter_metrics() {
  static const std::map<Counter, const char*> metrics = {
      {Counter::load_requests, "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum"},
      {Counter::load_sectors, "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum"},
      {Counter::store_requests, "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum"},
      {Counter::store_sectors, "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum"}};
  return metrics;
}

// Each is how busy a part was, in percent.
constexpr const char* of_peak = ".avg.pct_of_peak_sustained_elapsed";
constexpr std::array<std::pair<const char*, Limit>, 7> busy_metrics{{
    {"dram__throughput", Limit::memory},
    {"lts__throughput", Limit::memory},
    {"l1tex__throughput", Limit::l1_cache},
    {"sm__issue_active", Limit::arithmetic},
    {"sm__inst_executed_pipe_xu", Limit::arithmetic},
    {"sm__pipe_fp64_cycles_active", Limit::arithmetic},
    {"sm__pipe_tensor_cycles_active", Limit::arithmetic},
}};

Strings all_metrics() {
  Strings metrics = {"gpu__time_duration.sum",
                     "dram__bytes.sum",
                     "launch__registers_per_thread",
                     "launch__thread_count",
                     "launch__shared_mem_per_block_static",
                     "launch__shared_mem_per_block_dynamic"};
  for (const auto& [counter, metric] : counter_metrics()) metrics.emplace_back(metric);
  for (const auto& [metric, limit] : busy_metrics) metrics.push_back(std::string(metric) + of_peak);
  return metrics;
}

// Every cell is quoted.
Strings cells_of(const std::string& line) {
  Strings cells;
  if (line.size() >= 2 && line[0] == '"')
    boost::iter_split(cells, line.substr(1, line.size() - 2), boost::first_finder("\",\""));
  return cells;
}

class NsightRow {
 public:
  NsightRow(const Strings& columns, const Strings& cells) : columns_(columns), cells_(cells) {}

  // The last of that name: "Source" is the line's text, and then the instruction's.
  std::string text(const std::string& column) const {
    const auto from_end = std::find(columns_.rbegin(), columns_.rend(), column) - columns_.rbegin();
    const bool has_it = from_end < std::ssize(columns_) && from_end < std::ssize(cells_);
    return has_it ? cells_.rbegin()[from_end] : "";
  }
  double number(const std::string& column) const {
    return std::strtod(replace_all(text(column), ",", "").c_str(), nullptr);
  }

 private:
  const Strings &columns_, &cells_;
};

// "@P0 LDG.E.128 R4, desc[UR4][R2.64]" is an LDG.
Counts counts_of_instruction(const NsightRow& row) {
  using enum Counter;
  const Strings words = split(row.text("Source"), " ");
  const std::string full =
                        words.empty() ? "" : words[words[0].starts_with('@') && words.size() > 1],
                    name = full.substr(0, full.find('.'));
  const double warps = row.number("Instructions Executed"),
               lanes = row.number("Predicated-On Thread Instructions Executed");
  const auto is = [&](const Strings& names) { return has(names, name); };
  Counts counts;
  counts[instructions] = warps;
  counts[lane_instructions] = row.number("Thread Instructions Executed");
  if (is({"ATOM", "ATOMG", "ATOMS", "RED", "REDG"})) {
    counts[atomics] = lanes;
    return counts;
  }
  if (const double sectors = row.number("L2 Theoretical Sectors Global"); sectors > 0) {
    const bool stores = is({"ST", "STG"});
    counts[stores ? store_requests : load_requests] = warps;
    counts[stores ? store_sectors : load_sectors] = sectors;
    counts[stores ? store_sectors_ideal : load_sectors_ideal] =
        row.number("L2 Theoretical Sectors Global Ideal");
    if (!stores) counts[load_bytes] = lanes * row.number("Access Size") / 8;
  }
  counts[shared_wavefronts] = row.number("L1 Wavefronts Shared");
  counts[shared_wavefronts_ideal] = row.number("L1 Wavefronts Shared Ideal");
  if (counts[shared_wavefronts] > 0) counts[shared_requests] = warps;
  if (is({"TEX", "TLD", "TLD4"})) counts[texture_requests] = warps;
  if (is({"BAR"})) counts[barriers] = warps;
  if (is({"MUFU", "F2F", "F2I"})) counts[special_instructions] = warps;
  if (mentions(row.text("Source"), "c[0x3]")) counts[constant_requests] = warps;
  counts[double_flops] = lanes * (is({"DFMA"}) ? 2 : is({"DADD", "DMUL"}) ? 1 : 0);
  if (is({"HMMA"})) counts[tensor_flops] = warps * 2 * 16 * 8 * (mentions(full, ".16816") ? 16 : 8);
  counts[flops] = lanes * (is({"FFMA"})           ? 2
                           : is({"FADD", "FMUL"}) ? 1
                                                  : 0) +
                  counts[double_flops] + counts[tensor_flops];
  return counts;
}

// The page has a part for each launch and source file. An instruction that was inlined stands under
// its own line and under each line that calls it.
class SourcePage {
 public:
  SourcePage(HardwareCounts& hardware, const NameOfSource& name_of_source)
      : hardware_(hardware), name_of_source_(name_of_source) {}

  void read(const std::string& page) {
    for (const std::string& line : lines_of(page)) {
      const Strings cells = cells_of(line);
      if (cells.size() < 2) continue;
      if (cells[0] == "File Path") {
        path_ = cells[1];
      } else if (cells[0] == "Function Name") {
        begin_part(kernel_signature(cells[1]));
      } else if (cells[0] == "Line No") {
        columns_ = cells;
      } else if (!cells[0].empty()) {
        place_.line = static_cast<int>(std::strtol(cells[0].c_str(), nullptr, 10));
      } else {
        add_instruction(NsightRow(columns_, cells));
      }
    }
    end_launch();
  }

 private:
  struct Executed {
    CodePlace place;
    Counts counts;
    double samples = 0;
  };

  void begin_part(const std::string& kernel) {
    if (kernel != kernel_ || has(paths_, path_)) end_launch();
    kernel_ = kernel;
    paths_.push_back(path_);
    place_ = {.file = name_of_source_(path_)};
  }

  void add_instruction(const NsightRow& row) {
    if (!row.text("Address").starts_with("0x")) return;
    const auto [known, is_new] = launch_.try_emplace(row.text("Address"));
    Executed& executed = known->second;
    if (is_new)
      executed = {.counts = counts_of_instruction(row), .samples = row.number("# Samples")};
    // A function is defined before its callers, or in a header, so that is the innermost line.
    const auto depth = [](const CodePlace& place) {
      return std::tuple{place.file.empty(), place.file.ends_with(".cu"), place.line};
    };
    if (is_new || depth(place_) < depth(executed.place)) executed.place = place_;
  }

  void end_launch() {
    paths_.clear();
    const auto kernel = hardware_.kernels.find(kernel_);
    for (const auto& [address, executed] : std::exchange(launch_, {})) {
      if (kernel == hardware_.kernels.end() || executed.counts[Counter::instructions] == 0)
        continue;
      Counted& counted = kernel->second.counted;
      auto line = std::ranges::lower_bound(counted.lines, executed.place, {}, &LineProfile::place);
      if (line == counted.lines.end() || line->place != executed.place)
        line = counted.lines.insert(line, {.place = executed.place});
      line->counts.add(executed.counts);
      line->cost += executed.samples;
    }
  }

  HardwareCounts& hardware_;
  const NameOfSource& name_of_source_;
  std::string path_, kernel_;
  Strings paths_, columns_;
  CodePlace place_;
  std::map<std::string, Executed> launch_;  // by address
};

void read_raw_page(const std::string& page, HardwareCounts& hardware) {
  constexpr double busy_enough = 60;
  Strings columns;
  std::map<std::string, double> longest;
  for (const std::string& line : lines_of(page)) {
    const Strings cells = cells_of(line);
    if (has(cells, "Kernel Name")) columns = cells;
    const NsightRow row(columns, cells);
    const double time = row.number("gpu__time_duration.sum");
    if (time == 0) continue;
    const std::string signature = kernel_signature(row.text("Kernel Name"));
    HardwareKernel& kernel = hardware.kernels[signature];
    kernel.launches += 1;
    kernel.threads += row.number("launch__thread_count");
    kernel.resources.registers = static_cast<int>(row.number("launch__registers_per_thread"));
    kernel.shared_bytes = row.number("launch__shared_mem_per_block_static") +
                          row.number("launch__shared_mem_per_block_dynamic");
    kernel.counted.memory_bytes += row.number("dram__bytes.sum");
    for (const auto& [counter, metric] : counter_metrics())
      kernel.counted.counts[counter] += row.number(metric);
    if (time <= longest[signature]) continue;
    longest[signature] = time;
    const auto busy = [&](const auto& part) {
      return row.number(std::string(part.first) + of_peak);
    };
    const auto& busiest = *std::ranges::max_element(busy_metrics, {}, busy);
    kernel.limit = busy(busiest) >= busy_enough ? std::optional(busiest.second) : std::nullopt;
  }
}

// A line's cost is its share of the moments at which the hardware looked where the warps were.
void add_up_lines(HardwareKernel& kernel) {
  Counted& counted = kernel.counted;
  Counts total;
  double samples = 0;
  for (const LineProfile& line : counted.lines) {
    total.add(line.counts);
    samples += line.cost;
  }
  for (LineProfile& line : counted.lines)
    line.cost = samples > 0 ? line.cost / samples
                            : line.counts[Counter::instructions] / total[Counter::instructions];
  std::erase_if(counted.lines, [](const LineProfile& line) { return line.place.file.empty(); });
  for (const auto& [counter, metric] : counter_metrics()) total[counter] = counted.counts[counter];
  counted.counts = total;
  // At best the L1 cache serves four sectors in the time of one wavefront.
  const double global = total.requested_bytes() / sector_bytes / 4;
  if (kernel.limit == Limit::l1_cache && total[Counter::shared_wavefronts] > global)
    kernel.limit = Limit::shared_memory;
}

Obstacle why_no_counters(const std::string& printed) {
  if (mentions(printed, "ERR_NVGPUCTRPERM"))
    return {.reason = msgid("this user is not permitted to read the GPU's counters"),
            .fix = msgid(
                "Run as root, or have an administrator put \"options nvidia "
                "NVreg_RestrictProfilingToAdminUsers=0\" in a file in /etc/modprobe.d, and reboot. "
                "Under WSL, allow it in the NVIDIA Control Panel, under Developer.")};
  for (const std::string& line : lines_of(printed)) {
    if (line.starts_with("==ERROR=="))
      return {.reason = translatable("Nsight Compute says: {}",
                                     printable(trim(line.substr(line.find(' ') + 1))))};
  }
  return {.reason = msgid("Nsight Compute measured no kernel")};
}

}  // namespace

HardwareCounts read_nsight_pages(const std::string& raw, const std::string& source,
                                 const NameOfSource& name_of_source) {
  HardwareCounts hardware;
  read_raw_page(raw, hardware);
  SourcePage(hardware, name_of_source).read(source);
  for (auto& [signature, kernel] : hardware.kernels) add_up_lines(kernel);
  return hardware;
}

HardwareCounts count_on_hardware(const RunUnder& run, const NameOfSource& name_of_source) {
  const std::optional<fs::path> ncu = find_cuda_tool("ncu");
  if (!ncu)
    return {.obstacle = {
                .reason = msgid("Nsight Compute (ncu) is not installed"),
                .fix = msgid("It is part of the CUDA toolkit, as the package nsight-compute.")}};
  const TempFolder scratch;
  const fs::path report = scratch / "counters.ncu-rep", log = scratch / "log";
  // Each launch is run many times over, so of a kernel's later ones only a few are measured.
  run({*ncu, "--clock-control", "none", "--kernel-id", ":::^([1-9]|1[0-6]|[1-9]00*)$",
       "--launch-count", "150", "--section", "SourceCounters", "--metrics",
       join(all_metrics(), ","), "--log-file", log, "--export", report});
  const auto page = [&](const Strings& which) {
    Command command{.arguments = {*ncu, "--import", report, "--csv", "--print-units", "base",
                                  "--print-kernel-base", "mangled", "--page"},
                    .output_limit = 1 << 30};
    append(command.arguments, which);
    return fs::exists(report) ? run_command(command).output : "";
  };
  HardwareCounts hardware = read_nsight_pages(
      page({"raw"}), page({"source", "--print-source", "cuda,sass"}), name_of_source);
  if (hardware.kernels.empty())
    hardware.obstacle = why_no_counters(fs::exists(log) ? read_file(log) : "");
  return hardware;
}

}  // namespace gpulab
