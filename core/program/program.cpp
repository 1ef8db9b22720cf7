#include "program/program.hpp"

#include "base/parallel.hpp"
#include "base/translation.hpp"
#include "check/collect/compiler_output.hpp"
#include "check/diagnose/compiler_rules.hpp"
#include "program/verdict.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/flags.hpp"

namespace gpulab {
namespace {

// The emulator passes over a directive or a clause that it does not know. GCC lacks some that nvc
// has, so what it refuses is a warning.
std::string objections_to_directives(const ProgramSource& source, const CompileOptions& options) {
  const Finished run = run_command(
      {.arguments = joined({preprocessing_command(source.file, source.language, options),
                            {"-fsyntax-only", "-Wunknown-pragmas"}}),
       .environment = {{"LC_ALL", "C"}}});
  std::string objections;
  for (const CompilerMessage& message : parse_compiler_output(run.output)) {
    const bool is_refused = message.level == CompilerMessage::Level::error;
    if (!message.place || (!is_refused && !message.is_of_ignored_directive())) continue;
    objections += fmt::format("{}:{}: warning: {}: {}\n", message.file, message.place->line,
                              tr(is_refused ? "GCC refuses this, though nvc may not"
                                            : "GCC does not know this directive"),
                              message.text);
  }
  return objections;
}

}  // namespace

Program::Program(const ProgramRequest& request)
    : request_(request),
      sources_(gather_sources(request.paths)),
      flags_(joined({prefixed("-I", request.include_folders), prefixed("-D", request.macros),
                     sources_.include_flags})),
      name_(fs::weakly_canonical(request.paths[0]).filename()),
      executable_(scratch_ / "bin" / fs::path(name_).stem()) {}

Built Program::compile(const ProgramSource& source, const fs::path& object, bool counts) const {
  const bool is_cuda = source.language == SourceLanguage::cuda;
  // The warnings that most often point to a wrong result.
  const Strings warnings = {"-Wformat", "-Wreturn-type", "-Wunused-value", "-Wuninitialized",
                            "-Wno-unused-result"};
  CompileOptions options{
      .flags = joined({flags_, warnings, is_cuda ? Strings() : Strings{"-march=native"}}),
      .openmp = true,
      .openacc = sources_.has_openacc && !is_cuda,
      .sharing = request_.managed ? Sharing::heap : Sharing::by_implied_clause,
      .counts = counts};
  Built built = compile_for_emulator(source.file, source.language, options, object);
  if (!built.succeeded && source.language != SourceLanguage::c) {
    options.standard = "gnu++20";
    if (Built newer = compile_for_emulator(source.file, source.language, options, object);
        newer.succeeded)
      return newer;
  }
  const bool may_have_directives = options.openacc || (!is_cuda && source.has_pragmas);
  if (built.succeeded && may_have_directives)
    built.messages += objections_to_directives(source, options);
  return built;
}

Built Program::build(bool counts) const {
  const std::size_t count = sources_.files.size();
  std::vector<Built> parts(count);
  Strings objects;
  for (std::size_t s = 0; s < count; ++s) objects.push_back(scratch_ / fmt::format("{}.o", s));
  parallel_for(count, 1, [&](std::size_t s, std::size_t end) {
    for (; s < end; ++s) parts[s] = compile(sources_.files[s], objects[s], counts);
  });
  Built all;
  for (const Built& part : parts) {
    if (!part.succeeded) return part;
    all.messages += part.messages;
  }
  fs::create_directory(executable_.parent_path());
  Built linked =
      link_for_emulator(joined({objects, prefixed("-l", request_.libraries)}), executable_);
  if (linked.succeeded) linked.messages = all.messages;
  return linked;
}

// g++ may refuse what nvcc takes. So before the program is blamed, nvcc is asked if there is one.
bool Program::nvcc_takes_it() const {
  const auto takes = [&](const ProgramSource& source) {
    return source.language != SourceLanguage::cuda ||
           run_command({joined({{cuda_compiler().path, "-arch=sm_80", "--extended-lambda",
                                 "--expt-relaxed-constexpr", "-dc", "-x", "cu", source.file, "-o",
                                 scratch_ / "nvcc.o"},
                                flags_})})
               .ok();
  };
  return cuda_compiler() && std::ranges::all_of(sources_.files, takes);
}

Diagnoses Program::diagnose_failure(const std::string& messages) const {
  if (const auto reason = reason_not_built(messages)) return {*reason};
  Diagnoses errors = diagnose_program_errors(messages);
  if (mentions(messages, "undefined reference")) {
    errors[0].advice = {phrase::name_other_files()};
  } else if (has_failed_in_cuda(messages) && nvcc_takes_it()) {
    return {{.kind = Kind::unsupported,
             .weight = Weight::warning,
             .seen = {phrase::not_emulated(phrase::only_nvcc_takes(errors[0].seen.at(0)))},
             .advice = {phrase::check_on_a_gpu()}}};
  }
  return errors;
}

bool Program::has_failed_in_cuda(const std::string& messages) const {
  return std::ranges::any_of(sources_.files, [&](const ProgramSource& source) {
    return source.language == SourceLanguage::cuda &&
           mentions(messages, source.file.filename().string());
  });
}

// A folder's program looks for its data there. An argument that names a file here still finds it.
Command Program::command(const fs::path& executable) const {
  Command command{.arguments = {executable},
                  .shared = request_.keeps_output ? Shared::input : Shared::all};
  if (fs::is_directory(request_.paths[0])) command.folder = request_.paths[0];
  std::error_code too_long;
  for (const std::string& argument : request_.arguments) {
    const bool is_only_here =
        fs::exists(argument, too_long) && !fs::exists(command.folder / argument, too_long);
    command.arguments.push_back(is_only_here ? fs::absolute(argument).string() : argument);
  }
  return command;
}

}  // namespace gpulab
