#include "support/emulated_program.hpp"

#include <regex>

#include "plugin/catalog.hpp"
#include "runner/workload.hpp"
#include "worker/worker.hpp"

namespace gpulab {
namespace {

Module built_for_emulator(const Lab& lab, Backend backend, const fs::path& source) {
  VariantSpec spec;
  spec.backend = backend;
  Module module = build_module({.interface = lab.interface_of(lab.variants[0]),
                                .spec = spec,
                                .source = source,
                                .purpose = Purpose::emulating,
                                .cache = source.parent_path() / "cache"});
  if (module.file.empty()) throw Error("{}", module.messages);
  return module;
}

}  // namespace

EmulatedProgram::EmulatedProgram(const Desk& desk, const std::string& name, const std::string& text,
                                 Backend backend)
    : lab_(Catalog(ignore_warning).find("vecadd")),
      backend_(backend),
      source_(desk.write(name, text)),
      module_(built_for_emulator(*lab_, backend, source_)),
      lines_(module_.file, source_) {}

std::string EmulatedProgram::calling_main(const std::string& text) {
  return replace_all(text, "int main()", "void program()") +
         "void vecadd(const double* x, const double* y, double* z, size_t n) { program(); }\n";
}

EmulatedProgram::Run EmulatedProgram::run(int n) {
  Problem problem(lab_, {{"n", n}}, {});
  Arena arena;
  const Workload workload(problem, arena);
  Worker worker({.module = module_.file, .processor = Processor::emulator, .threads = 4, .gpus = 2},
                arena);
  CaseEvidence evidence;
  try {
    worker.load();
    worker.bind(workload.slots());
    evidence.events = worker.call(problem, Json::object(), {.watch = true}).events;
  } catch (const Death& death) {
    evidence.events = death.events;
    evidence.death = death;
  }
  const Scene scene{.task_case = &problem,
                    .views = workload.views(),
                    .evidence = evidence,
                    .line_of = [&](const Frames& frames) { return lines_.find(frames); },
                    .backend = backend_};
  Run run{.seen = diagnose_case(scene),
          .why_skipped = reason_not_judged(scene, Processor::emulator)};
  // The emulator ends the process itself after a fault.
  std::erase_if(run.seen, [](const Diagnosis& diagnosis) { return diagnosis.kind == Kind::exit; });
  // A worker under ASan warns, in three lines, when a fiber is left for good.
  run.printed = std::regex_replace(worker.take_output(),
                                   std::regex("==\\d+==WARNING: ASan is ignoring.*\n.*\n.*\n"), "");
  return run;
}

}  // namespace gpulab
