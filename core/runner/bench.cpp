#include "runner/bench.hpp"

#include "base/error.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "runner/held_back.hpp"
#include "runner/outputs.hpp"
#include "toolchain/source_lines.hpp"

namespace gpulab {
namespace {

constexpr std::size_t longest_compiler_output = 4000;
constexpr double usable_memory_share = 0.95;
// Less than this is taken to fit, which spares a sweep of small problems the asking.
constexpr double negligible_bytes = 1e7;

std::string output_stem(const Measurement& measurement) {
  std::string stem = measurement.variant;
  const Json settings = measurement.settings();
  for (const auto& [name, value] : settings.items())
    stem += '-' + name + (value.is_string() ? value.get<std::string>() : dump(value));
  // The hash tells apart what the plain name cannot: Chinese labels, and long settings.
  return safe_name(stem).substr(0, 80) + '-' + sha256(measurement.key()).substr(0, 6);
}

// A measurement that failed keeps only what it is and what was seen.
Measurement without_times(const Measurement& m, Measurement blank) {
  blank.status = m.status;
  blank.reason = m.reason;
  blank.notes = m.notes;
  blank.output = m.output;
  blank.disturbed = m.disturbed;
  return blank;
}

int gpus_of(const Entry& entry, const Job& job, const Machine& machine) {
  const int usual = entry.many_gpus ? std::max(1, static_cast<int>(machine.gpus.size())) : 1;
  return job.gpus > 0 ? job.gpus : usual;
}

// Equal for the jobs that can share a worker.
std::string worker_key_of(const Job& job, const Measurement& m, const Module& module) {
  return fmt::format("{} {} {} {}", job.entry, module.file.string(), m.threads.value_or(0),
                     m.gpus.value_or(0));
}

// Beside another program a right variant can run out of time or of memory, so no failure counts.
void mark_disturbed(Measurement& m) {
  m.disturbed = true;
  if (m.status == Status::ok) {
    m.suspect = another_program_text;
  } else {
    m.status = Status::skipped;
    m.reason = translatable("{}, so this is no verdict: {}", another_program_text, m.reason);
  }
}

}  // namespace

int gpus_needed(const Plan& plan, const Machine& machine) {
  int most = 1;
  for (const Job& job : plan.jobs) {
    const int gpus = gpus_of(plan.entries[job.entry], job, machine);
    if (gpus <= std::ssize(machine.gpus)) most = std::max(most, gpus);
  }
  return most;
}

Bench::Bench(const Plan& plan, Machine machine, GpuTurn& turn, BenchOptions options)
    : plan_(plan), machine_(std::move(machine)), turn_(turn), options_(std::move(options)) {}

Measurement Bench::blank(const Job& job) const {
  const Entry& entry = plan_.entries[job.entry];
  Measurement m;
  m.variant = entry.name;
  m.params = job.params;
  if (entry.uses_threads()) m.threads = job.threads > 0 ? job.threads : machine_.cores;
  if (needs_gpu(entry.backend)) m.gpus = gpus_of(entry, job, machine_);
  return m;
}

Obstacle Bench::obstacle_for(const Job& job, const Problem& problem) const {
  const Entry& entry = plan_.entries[job.entry];
  if (needs_gpu(entry.backend)) {
    if (machine_.gpus.empty()) return machine_.no_gpu;
    const Gpu& gpu = machine_.gpus[0];
    const auto count = static_cast<int>(machine_.gpus.size());
    if (job.gpus > count) return {translatable("it needs more GPUs than the {} here", count), ""};
    if (!entry.runs_on(gpu.capability)) {
      return {translatable("it needs compute capability {}, and the {} has {}",
                           entry.only_capability
                               ? translatable("{} exactly", capability_text(entry.capability))
                               : capability_text(entry.capability),
                           gpu.name, capability_text(gpu.capability)),
              ""};
    }
    if (const double room = gpu.memory_bytes * blank(job).gpus.value_or(1);
        problem.total_bytes() > room) {
      return {translatable("its buffers need {} of GPU memory, and there is {}",
                           format_bytes(problem.total_bytes()), format_bytes(room)),
              ""};
    }
  }
  const double needed = Workload::bytes_needed(problem);
  if (needed <= negligible_bytes) return {};
  const double room = available_memory_bytes() + static_cast<double>(arena_.size());
  if (needed > usable_memory_share * room) {
    return {translatable("it needs {} of host memory, and {} is free", format_bytes(needed),
                         format_bytes(room)),
            ""};
  }
  return {};
}

const Module& Bench::module_for(const Job& job) {
  const Entry& entry = plan_.entries[job.entry];
  const Json defines = plan_.defines_of(job);
  const std::pair key{job.entry, dump(defines)};
  if (const auto known = modules_.find(key); known != modules_.end()) return known->second;
  worker_.reset();  // its idle threads would slow the compiler
  modules_[key] = build(entry, defines);
  return modules_[key];
}

Module Bench::build(const Entry& entry, const Json& defines) const {
  const Lab& lab = *plan_.lab;
  if (entry.file) {
    return build_module({.interface = lab.interface_of(entry),
                         .spec = entry,
                         .source = *entry.file,
                         .purpose = Purpose::timing,
                         .machine = machine_,
                         .defines = defines,
                         .cache = options_.cache,
                         .confine = options_.confine});
  }
  // A student's file is compiled for this CPU. Beside one, so are the plain loops, or the flag
  // alone would be a speedup.
  const bool alike =
      !needs_gpu(entry.backend) && entry.libraries.empty() &&
      fs::exists(variant_source(lab, entry)) &&
      std::ranges::any_of(plan_.entries, [](const Entry& other) { return other.file.has_value(); });
  if (!alike) return variant_module(lab, entry, machine_);
  return build_module({.interface = lab.interface_of(entry),
                       .spec = entry,
                       .source = variant_source(lab, entry),
                       .purpose = Purpose::timing,
                       .machine = machine_});
}

const Module* Bench::module_of(std::size_t entry) const {
  const auto found = modules_.lower_bound({entry, ""});
  return found != modules_.end() && found->first.first == entry ? &found->second : nullptr;
}

void Bench::start_worker(const Job& job, const Measurement& m, const Module& module) {
  const Entry& entry = plan_.entries[job.entry];
  std::string key = worker_key_of(job, m, module);
  if (worker_ && key == worker_key_) return;
  worker_.reset();
  worker_key_ = std::move(key);
  worker_ = std::make_unique<Worker>(
      WorkerSetup{.module = module.file,
                  .processor = m.gpus ? Processor::gpu : Processor::cpu,
                  .memory = entry.memory,
                  .threads = m.threads.value_or(m.gpus ? machine_.cores : 1),
                  .gpus = m.gpus.value_or(0),
                  .turn = &turn_,
                  .timeout = plan_.timeout,
                  .confine = entry.file ? options_.confine : Confine(),
                  .while_waiting = [this] { keep_watch(); },
                  .outside_clock = options_.outside_clock},
      arena_);
  worker_->load();
}

void Bench::run_on_worker(const Job& job, Problem& problem, const Module& module, Measurement& m) {
  const Entry& entry = plan_.entries[job.entry];
  try {
    start_worker(job, m, module);
    Workload workload(problem, arena_);
    worker_->bind(workload.slots());
    m.ran_on = m.gpus ? "gpu" : "cpu";
    m.pinned = entry.memory != Memory::host;
    m.held_back = what_holds_back(entry, m.threads.value_or(1));
    m.work = {.flops = problem.flops(), .bytes = problem.bytes_moved(), .units = problem.units()};
    const auto save = [&] {
      for (const auto& file :
           save_outputs(workload, plan_.save, options_.outputs / output_stem(m))) {
        m.saved.push_back(options_.outputs.filename() / file.filename());
      }
    };
    measure({.worker = *worker_,
             .problem = problem,
             .workload = workload,
             .machine = machine_,
             .timing = plan_.timing,
             .seed = plan_.seed,
             .on_gpu = m.gpus.has_value(),
             .after_warm_up = save,
             .between_calls = [this] { keep_watch(); }},
            m);
  } catch (const Unavailable& unavailable) {
    m.reason = unavailable.what();
  } catch (const Death& death) {
    const auto line = SourceLines(module.file, entry.file.value_or(entry.source),
                                  entry.file ? options_.confine : Confine())
                          .find(death.frames);
    m.status = death.cause == Death::Cause::timeout ? Status::timeout : Status::crashed;
    m.reason = death.text() + (line ? ", at " + line->text() : "");
  }
  // What later calls printed is mostly the same again, unless they failed.
  if (const std::string later = worker_->take_output(); m.status != Status::ok) m.output += later;
  if (m.status != Status::ok) worker_.reset();
}

void Bench::keep_watch() {
  options_.heartbeat();
  if (watch_) watch_->look();
}

bool Bench::await_gpus(int count) {
  const auto is_shared = [&](const Gpu& gpu) { return has_others(gpu, worker_ ? 1 : 0); };
  if (std::ranges::any_of(turn_.gpus(count), is_shared) && turn_.has_idle_alternative() &&
      !has_been_left_alone(turn_.gpus(count), worker_ ? 1 : 0)) {
    rest();
    turn_.renew();
  }
  return await_alone(turn_.gpus(count), worker_ ? 1 : 0);
}

// One that another program came into is made again, if that program leaves.
Measurement Bench::run_on_gpus(const Job& job, Problem& problem, const Module& module) {
  constexpr int most_tries = 3;
  for (int tries = 1;; ++tries) {
    Measurement m = blank(job);
    if (worker_key_of(job, m, module) != worker_key_) rest();
    const bool began_alone = await_gpus(*m.gpus);
    watch_.emplace(turn_.gpus(*m.gpus));
    problem.jitter(0);
    run_on_worker(job, problem, module, m);
    const bool stayed_alone = began_alone && !watch_->has_seen_others();
    watch_.reset();
    if (stayed_alone) return m;
    if (!began_alone || tries == most_tries) {
      mark_disturbed(m);
      return m;
    }
  }
}

// A program that keeps the GPU busy spins on a core too. That is too little to count as a busy
// machine, but a team of threads waits for its slowest, and can take sixty times as long.
Measurement Bench::run_threads(const Job& job, Problem& problem, const Module& module) {
  Measurement m = blank(job);
  if (worker_key_of(job, m, module) != worker_key_) rest();
  const auto is_gpu_busy = [&] { return std::ranges::any_of(turn_.gpus(1), is_under_load); };
  const bool began_beside = is_gpu_busy() && !await_alone(turn_.gpus(1), 0) && is_gpu_busy();
  run_on_worker(job, problem, module, m);
  if (began_beside || is_gpu_busy()) mark_disturbed(m);
  return m;
}

bool Bench::can_run(const Job& job) const {
  return !obstacle_for(job, Problem(plan_.lab, job.params, plan_.base));
}

void Bench::make_room_for(const Job& job) {
  arena_.reserve(span_of(slots_for(Problem(plan_.lab, job.params, plan_.base))));
}

Measurement Bench::run(const Job& job) {
  Measurement m = blank(job);
  Problem problem(plan_.lab, job.params, plan_.base);
  if (const Obstacle obstacle = obstacle_for(job, problem)) {
    m.reason = obstacle.text();
    return m;
  }
  const Module& module = module_for(job);
  if (module.obstacle) {
    m.reason = module.obstacle.text();
  } else if (module.file.empty()) {
    m.status = Status::build_failed;
    m.reason = plan_.entries[job.entry].file ? msgid("it does not compile; `gpulab check` says why")
                                             : msgid("it does not compile");
    m.output = module.messages.substr(0, longest_compiler_output);
  } else if (m.gpus) {
    m = run_on_gpus(job, problem, module);
  } else if (m.threads > 1) {
    m = run_threads(job, problem, module);
  } else {
    run_on_worker(job, problem, module, m);
  }
  return m.status == Status::ok ? m : without_times(m, blank(job));
}

}  // namespace gpulab
