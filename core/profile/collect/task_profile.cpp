#include <fstream>
#include <future>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "check/collect/subject.hpp"
#include "config/overrides.hpp"
#include "config/sweep.hpp"
#include "profile/collect/from_tally.hpp"
#include "profile/collect/profiling.hpp"
#include "runner/counting.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

class TaskProfiling : public Profiling {
 public:
  TaskProfiling(const LabPointer& lab, const Task& task, fs::path file, const Json& params,
                const ProfileOptions& options)
      : Profiling(options, {.lab = lab->name,
                            .task = task.name,
                            .file = printable(file.filename().string()),
                            .params = params}),
        lab_(lab),
        task_(task),
        file_(std::move(file)),
        problem_(lab, complete_problem(*lab, params), fs::current_path()) {
    // The emulator's device has a copy of each buffer too.
    const double needed = Workload::bytes_needed(problem_) + problem_.total_bytes();
    if (needed > available_memory_bytes())
      throw Error("{} needs {} of memory, and only {} is free. Choose a smaller size with --set.",
                  format_params(params), format_bytes(needed),
                  format_bytes(available_memory_bytes()));
    workload_.emplace(problem_, arena_);
  }

 private:
  // The lab's own variants are trusted, and their builds are shared.
  Confine confine_for(const VariantSpec& spec) const {
    return &spec == &task_ ? options_.confine : Confine();
  }
  Recipe recipe_of(const VariantSpec& spec, const fs::path& source) const {
    return {.interface = lab_->interface_of(spec),
            .spec = spec,
            .source = source,
            .machine = options_.machine,
            .cache = &spec == &task_ ? options_.cache : fs::path(),
            .confine = confine_for(spec)};
  }
  fs::path folder() const override { return file_.parent_path(); }

  CountedCall count(const Module& module, const VariantSpec& spec) const {
    CountingOptions options{.memory = spec.memory,
                            .gpus = spec.many_gpus ? options_.gpus : 1,
                            .seconds = options_.seconds,
                            .knobs = profile_.params,
                            .confine = confine_for(spec)};
    CountedCall call = count_call(module.file, *workload_, arena_, options);
    if (call.failure.empty() || call.has_timed_out) return call;
    // Blocks are left out to save time, and a later kernel may take what they leave for indices.
    options.counting = Scrutiny::Counting::requirement;
    return count_call(module.file, *workload_, arena_, options);
  }

  ResourcesByKernel ask_for_resources() const {
    if (task_.backend != Backend::cuda) return {};
    const Recipe recipe = recipe_of(task_, file_);
    std::map<std::string, std::string> headers = recipe.interface.headers;
    headers["prelude.hpp"] = declarations_for(recipe);
    Strings flags = {"-I", install_prefix() / "include", "-include", "prelude.hpp"};
    if (!task_.further_sources.empty()) flags.emplace_back("-rdc=true");
    const auto ask = [&](const fs::path& file) {
      return ask_nvcc_for_resources(file, flags, options_.gpu.capability, options_.confine,
                                    headers);
    };
    ResourcesByKernel resources = ask(file_);
    for (const std::string& name : task_.further_sources) {
      if (fs::exists(folder() / name)) resources.merge(ask(folder() / name));
    }
    return resources;
  }

  void emulate() override {
    auto asked = std::async(std::launch::async, [&] { return ask_for_resources(); });
    const Module module = build_counted(recipe_of(task_, file_));
    if (module.obstacle) return profile_.notes.push_back(module.obstacle.text());
    if (module.file.empty()) return note_build_failure(module.messages);
    try_a_small_case(module);
    workload_->refill(1);
    auto rungs = std::async(std::launch::async, [&] { return count_rungs(); });
    const CountedCall call = count(module, task_);
    const ResourcesByKernel resources = asked.get();
    SourceLines lines(module.file, file_, options_.confine);
    add_tally(profile_, call.tally, call.events, lines, options_.gpu, resources);
    if (call.has_timed_out) {
      note_time_limit();
    } else if (!note_lack(call.events) && !call.failure.empty() && !profile_.has_failed) {
      note_failure(translatable("The call did not end well: {}", call.failure));
    }
    if (call.tally.kernels.empty() || !call.failure.empty()) return;
    profile_.rungs = rungs.get();
    if (!profile_.rungs.empty())
      profile_.rungs.insert(profile_.rungs.begin(),
                            rung_of(profile_.file, call.tally, options_.gpu, resources));
  }

  // A kernel that leaves out some of its work would get a fine estimate.
  void try_a_small_case(const Module& module) {
    const CheckOptions defaults;
    std::vector<SizedCase> cases =
        sized_cases({lab_, task_, file_, options_.machine, defaults}, task_.cases);
    std::erase_if(cases, [&](const SizedCase& sized) {
      return function_of(*lab_, sized.test.params) != problem_.function().name;
    });
    while (cases.size() > 1 && cases.back().size >= large_case) cases.pop_back();
    Problem problem(lab_, cases.back().test.params, lab_->folder());
    Arena arena;
    Workload workload(problem, arena);
    workload.refill(1);
    const CountedCall call = count_call(module.file, workload, arena,
                                        {.counting = Scrutiny::Counting::requirement,
                                         .memory = task_.memory,
                                         .seconds = options_.seconds,
                                         .confine = options_.confine});
    if (call.failure.empty() && !verify_whole(workload).fault.empty())
      note_failure(
          translatable("Its result is wrong at {}", format_params(cases.back().test.shown)));
  }

  // A student profiles again and again beside the same rungs, so their counts are kept.
  evidence::Tally tally_of(const VariantSpec& variant) const {
    const auto built = fs::last_write_time(libexec_folder() / "libgpulab-emulator.so");
    const Json key = {variant_hash(*lab_, variant), profile_.params, options_.gpus,
                      built.time_since_epoch().count()};
    const fs::path kept = cache_folder() / "modules" / (sha256(dump(key)) + ".tally");
    evidence::Tally tally;
    if (const Json json = Json::parse(std::ifstream(kept), nullptr, false); json.is_array()) {
      decode(json, tally);
      return tally;
    }
    const Module module = build_counted(recipe_of(variant, variant_source(*lab_, variant)));
    const CountedCall call = module.file.empty() ? CountedCall() : count(module, variant);
    if (!call.failure.empty() || call.tally.kernels.empty()) return tally;
    write_file(kept, dump(encode(call.tally)));
    return call.tally;
  }

  // They share the buffers, since what they write is not looked at.
  std::vector<Rung> count_rungs() const {
    std::vector<const VariantSpec*> ladder;
    for (const VariantSpec& variant : lab_->variants) {
      const bool can_be_counted = variant.can_be_counted() &&
                                  has(variant.functions, problem_.function().name) &&
                                  fs::exists(variant_source(*lab_, variant));
      if (can_be_counted && options_.with_rungs && task_.backend == Backend::cuda)
        ladder.push_back(&variant);
    }
    std::vector<Rung> rungs(ladder.size());
    parallel_for(ladder.size(), 1, [&](std::size_t from_end, std::size_t) {
      const std::size_t rung = ladder.size() - 1 - from_end;  // the later ones take longest
      const VariantSpec& variant = *ladder[rung];
      const evidence::Tally tally = tally_of(variant);
      if (!tally.kernels.empty() &&
          std::ranges::none_of(tally.kernels, &evidence::KernelTally::is_librarys))
        rungs[rung] = rung_of(variant.name, tally, options_.gpu, {});
    });
    std::erase_if(rungs, [](const Rung& rung) { return rung.name.empty(); });
    return rungs;
  }

  int gpus_used() const override {
    const int gpus = std::min(options_.gpus, static_cast<int>(options_.machine.gpus.size()));
    return task_.many_gpus ? gpus : 1;
  }

  WorkerSetup setup_on_gpu(const GpuTurn& turn) const {
    return {.module = for_gpu_.file,
            .processor = Processor::gpu,
            .memory = task_.memory,
            .threads = std::max(4, gpus_used()),
            .gpus = gpus_used(),
            .turn = &turn,
            .timeout = options_.seconds,
            .confine = options_.confine};
  }

  CallResult call_on_gpu(Worker& worker, const CallOptions& options) {
    workload_->refill(1);
    return worker.call(problem_, profile_.params, options);
  }

  bool build_for_gpu() override {
    for_gpu_ = build_module(recipe_of(task_, file_));
    if (for_gpu_.obstacle) {
      profile_.notes.push_back(
          translatable("It cannot run on the GPU: {}", for_gpu_.obstacle.text()));
    } else if (for_gpu_.file.empty()) {
      note_build_failure(for_gpu_.messages);
    }
    return !for_gpu_.obstacle && !for_gpu_.file.empty();
  }

  std::optional<Timeline> trace(const GpuTurn& turn, GpuWatch& watch) override {
    try {
      WorkerSetup setup = setup_on_gpu(turn);
      setup.while_waiting = [&] { watch.look(); };
      Worker worker(setup, arena_);
      worker.load();
      worker.bind(workload_->slots());
      CallResult result = call_on_gpu(worker, {});  // the first call loads the kernels
      if (result.gpu_error.empty()) result = call_on_gpu(worker, {.whole = true, .trace = true});
      watch.look();
      const std::string fault =
          result.gpu_error.empty() ? verify_whole(*workload_).fault : result.gpu_error;
      if (!fault.empty()) {
        note_failure(translatable("It is wrong on the GPU, so it has no time: {}", fault));
      } else if (!result.no_trace.empty()) {
        profile_.notes.push_back(
            translatable("It cannot be traced on the GPU: {}", result.no_trace));
      } else {
        return result.timeline;
      }
    } catch (const Death& death) {
      note_failure(translatable("On the GPU {}", death.text()));
    }
    return std::nullopt;
  }

  HardwareCounts count_on_gpu(const GpuTurn& turn) override {
    if (options_.confine)
      return {.obstacle = {.reason = msgid("Nsight Compute cannot run in the sandbox")}};
    const auto run = [&](const Strings& launcher) {
      try {
        WorkerSetup setup = setup_on_gpu(turn);
        setup.launcher = launcher;
        Worker worker(setup, arena_);
        worker.load();
        worker.bind(workload_->slots());
        call_on_gpu(worker, {});
        worker.quit();
      } catch (const Death&) {  // NOLINT(bugprone-empty-catch): the launcher's log says why
      }
    };
    // The compiler had the file in a folder of its own, with a link to the file's.
    const auto name_of_source = [&](const fs::path& path) -> std::string {
      if (path.filename() == staged_name(file_)) return file_.filename();
      if (has(task_.further_sources, path.filename().string())) return path.filename();
      const std::size_t at = path.string().find("/beside/");
      return at == std::string::npos ? "" : path.string().substr(at + std::strlen("/beside/"));
    };
    return count_on_hardware(run, name_of_source);
  }

  LabPointer lab_;
  const Task& task_;
  fs::path file_;
  Problem problem_;
  Arena arena_;
  std::optional<Workload> workload_;
  Module for_gpu_;
};

// The emulator runs every iteration of a directive, so those get a size that is checked.
Json usual_size(const Task& task, const LabPointer& lab) {
  if (task.backend == Backend::cuda && !task.classic.empty()) return task.classic[0].shown;
  return largest_shown_case(task, lab).shown;
}

}  // namespace

Json params_to_profile(const Task& task, const LabPointer& lab, const Strings& settings) {
  Json params = usual_size(task, lab);
  if (lab->has_several_functions() && !params.contains(function_param))
    params[function_param] = task.functions[0];
  for (const std::string& setting : settings) {
    Yaml config;
    apply_override(config, setting, {});
    const Yaml* set = config.find("params");
    const std::vector<Json> points = set ? cross(read_axes(*set, *lab)) : std::vector<Json>();
    if (points.size() != 1)
      throw Error("--set {}: a profile takes one value for one of the lab's parameters", setting);
    params.update(points[0]);
  }
  if (!has(task.functions, function_of(*lab, params)))
    throw Error("the task {} does not define {}", task.name, function_of(*lab, params));
  return params;
}

Profile profile_task(const LabPointer& lab, const Task& task, const fs::path& file,
                     const Json& params, const ProfileOptions& options) {
  return TaskProfiling(lab, task, file, params, options).run();
}

}  // namespace gpulab
