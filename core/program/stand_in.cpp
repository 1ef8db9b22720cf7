#include "program/stand_in.hpp"

#include <unistd.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "program/emulate.hpp"
#include "program/verdict.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"

namespace gpulab {
namespace {

using CallGoal = CompilerCall::Goal;

int run_in_the_open(const Strings& arguments) {
  const Ending ending = Child(Command{.arguments = arguments, .shared = Shared::all})
                            .finish(std::numeric_limits<double>::infinity());
  return ending.signal == 0 ? ending.status : 1;
}

bool links_emulated_library(const CompilerCall& call) {
  for (const std::string& folder : call.for_linker) {
    for (const std::string& library : folder.starts_with("-L") ? call.for_linker : Strings()) {
      if (library.starts_with("-l") &&
          is_for_emulator(fmt::format("{}/lib{}.a", folder.substr(2), library.substr(2))))
        return true;
    }
  }
  return std::ranges::any_of(call.for_linker, [](const std::string& file) {
    return !language_of(file) && is_for_emulator(file);
  });
}

bool is_plain_gccs_work(const CompilerCall& call) {
  if (call.goal != CallGoal::program && call.goal != CallGoal::objects) return true;
  if (call.options.openmp || call.options.openacc) return call.for_linker.empty();
  return call.goal == CallGoal::objects || (!call.links_cuda && !links_emulated_library(call));
}

// It must see the emulator's headers, since the toolkit's lay some structs out otherwise.
int pass_on(const StandIn& stand_in, const Strings& arguments) {
  Strings passed = {stand_in.name};
  for (std::size_t a = 0; a < arguments.size(); ++a) {
    const bool names_folder =
        (arguments[a] == "-I" || arguments[a] == "-isystem") && a + 1 < arguments.size();
    if (names_folder && is_toolkit_folder(arguments[a + 1])) {
      ++a;
    } else if (!arguments[a].starts_with("-I") || !is_toolkit_folder(arguments[a].substr(2))) {
      passed.push_back(arguments[a]);
    }
  }
  return run_in_the_open(joined({passed, emulator_include_flags(), {"-DGPULAB_PROGRAM"}}));
}

bool tell(const Built& built) {
  write_all(STDERR_FILENO, built.messages);
  if (built.succeeded) return true;
  const auto reason = reason_not_built(built.messages);
  if (!reason || reason->kind != Kind::unsupported) return false;
  write_all(STDERR_FILENO, "gpulab: " + in_words(reason->seen) + '\n');
  leave_mark(EmulationMark::skipped);
  return false;
}

bool write_dependencies(const CompilerCall& call, const ProgramSource& source,
                        const fs::path& object) {
  const Strings& flags = call.dependency_flags;
  if (!has(flags, "-MD") && !has(flags, "-MMD")) return true;
  Strings defaults = {"-E", "-w", "-o", "/dev/null"};
  if (!has(flags, "-MF")) append(defaults, {"-MF", fs::path(object).replace_extension(".d")});
  if (!has(flags, "-MT") && !has(flags, "-MQ")) append(defaults, {"-MQ", object});
  return run_in_the_open(joined({preprocessing_command(source.file, source.language, call.options),
                                 flags, defaults})) == 0;
}

bool preprocess_all(const CompilerCall& call) {
  Strings flags =
      joined({{call.goal == CallGoal::preprocessed ? "-E" : "-MM"}, call.dependency_flags});
  if (!call.output.empty()) append(flags, {"-o", call.output});
  return std::ranges::all_of(call.sources, [&](const ProgramSource& source) {
    return run_in_the_open(joined(
               {preprocessing_command(source.file, source.language, call.options), flags})) == 0;
  });
}

bool compile_all(CompilerCall& call, const TempFolder& scratch) {
  for (const ProgramSource& source : call.sources) {
    fs::path object = scratch / fmt::format("{}.o", &source - call.sources.data());
    if (call.goal == CallGoal::objects)
      object = call.output.empty() ? source.file.filename().replace_extension(".o")
                                   : fs::path(call.output);
    if (!tell(compile_for_emulator(source.file, source.language, call.options, object)))
      return false;
    if (call.goal == CallGoal::objects && !write_dependencies(call, source, object)) return false;
    std::ranges::replace(call.for_linker, source.file.string(), object.string());
  }
  return true;
}

bool build(CompilerCall& call) {
  if (call.goal == CallGoal::preprocessed || call.goal == CallGoal::dependencies)
    return preprocess_all(call);
  // Device code is linked with all the rest, so this object has nothing to hold.
  if (call.goal == CallGoal::device_link)
    return run_in_the_open({host_compiler().path, "-c", "-x", "c", "/dev/null", "-o",
                            call.output.empty() ? "a_dlink.o" : call.output}) == 0;
  if (call.for_linker.empty()) throw Error("there are no input files");
  if (call.is_shared && call.goal == CallGoal::program) {
    leave_mark(EmulationMark::skipped);
    throw Error(
        "The emulator does not cover GPU code in a shared library. Link the objects into the "
        "program.");
  }
  const TempFolder scratch;
  leave_mark(EmulationMark::built);
  if (!compile_all(call, scratch)) return false;
  if (call.goal == CallGoal::objects) return true;
  if (call.goal == CallGoal::archive) {
    std::erase_if(call.for_linker, [](const std::string& word) { return word.starts_with('-'); });
    const std::string archive = call.output.empty() ? "a.a" : call.output;
    fs::remove(archive);
    return run_in_the_open(joined({{"ar", "qcs", archive}, call.for_linker})) == 0;
  }
  const fs::path program = call.output.empty() ? "a.out" : call.output;
  return tell(link_for_emulator(call.for_linker, program)) &&
         (!call.runs || run_in_the_open({fs::absolute(program)}) == 0);
}

}  // namespace

int run_stand_in(const StandIn& stand_in, const Strings& arguments) {
  leave_stand_ins_behind();
  CompilerCall call = parse_compiler_call(stand_in.dialect, stand_in.c_is_cpp, arguments);
  if (stand_in.dialect == Dialect::gcc && is_plain_gccs_work(call))
    return pass_on(stand_in, arguments);
  if (call.goal != CallGoal::version) return build(call) ? 0 : 1;
  write_all(STDOUT_FILENO, fmt::format("{}: gpulab's stand-in, which builds for the emulator\nCuda "
                                       "compilation tools, release 13.0, V13.0.0\n",
                                       stand_in.name));
  return 0;
}

}  // namespace gpulab
