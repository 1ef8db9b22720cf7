// The steps are those for a task's file, in toolchain/emulator.cpp and emulated_directives.cpp. But
// a program is its user's own, so they need no sandbox and no staging.
#include "program/build.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <future>

#include "base/places.hpp"
#include "check/collect/compiler_output.hpp"
#include "emulator/listing/listing.hpp"
#include "emulator/rewrite/directives/rewrite_directives.hpp"
#include "emulator/rewrite/jumps.hpp"
#include "emulator/rewrite/passes.hpp"
#include "emulator/rewrite/rewrite.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/emulator_library.hpp"
#include "toolchain/flags.hpp"

namespace gpulab {
namespace {

Built run_tool(const Strings& arguments) {
  const Finished run = run_command(
      {.arguments = arguments, .environment = {{"LC_ALL", "C"}, {"PWD", fs::current_path()}}},
      1800);
  return {.succeeded = run.ok(), .messages = run.output};
}

// The emulator's headers for GPU code need C++17, which is nvcc's default too.
Strings standard_flags(SourceLanguage language, const std::string& asked) {
  if (language == SourceLanguage::c)
    return {"-std=" + (asked.empty() || mentions(asked, "++") ? "gnu17" : asked)};
  return {mentions(asked, "++2") ? "-std=" + asked : "-std=gnu++17"};
}

Strings code_flags(SourceLanguage language, const CompileOptions& options) {
  Strings flags = {host_compiler().path,
                   "-g1",
                   "-fPIC",
                   "-pthread",
                   "-fvisibility=hidden",
                   "-fstack-clash-protection",
                   "-foffload=disable"};
  if (options.openmp) flags.emplace_back("-fopenmp");
  if (language == SourceLanguage::cuda)
    append(flags, {"-fno-plt", "-fno-strict-aliasing", "-Wno-attributes"});
  return joined({flags, standard_flags(language, options.standard),
                 options.counts ? Strings() : unset_variable_flags(), options.flags});
}

// Those of a model that the build has not switched on are comments.
std::string without_idle_directives(std::string text, const CompileOptions& options) {
  if (!options.openmp) boost::replace_all(text, "\n#pragma omp ", "\n#pragma idle ");
  if (!options.openacc) boost::replace_all(text, "\n#pragma acc ", "\n#pragma idle ");
  return text;
}

class Compilation {
 public:
  Compilation(fs::path source, SourceLanguage language, const CompileOptions& options)
      : source_(std::move(source)), language_(language), options_(options) {}

  Built into(const fs::path& object) {
    built_.succeeded =
        language_ == SourceLanguage::cuda ? compile_cuda(object) : compile_host_code(object);
    return built_;
  }

 private:
  bool note(const Built& step) {
    built_.messages += step.messages;
    return step.succeeded;
  }

  Built preprocess(const Strings& flags, const char* name) const {
    return run_tool(joined({preprocessing_command(source_, language_, options_),
                            flags,
                            {"-E", "-o", scratch_ / name}}));
  }
  std::string preprocessed(const char* name) const {
    std::string text = without_idle_directives(read_file(scratch_ / name), options_);
    // Files below the folder that is named here would lose their paths, and pass for the author's.
    boost::replace_first(text, fmt::format("\"{}//\"", fs::current_path().string()),
                         "\"/gpulab-build//\"");
    return text;
  }

  Built compile(const std::string& code, const Strings& flags, const fs::path& object) const {
    const fs::path file = scratch_ / object.filename().concat(".ii");
    write_file(file, code);
    const char* kind = language_ == SourceLanguage::c ? "cpp-output" : "c++-cpp-output";
    return run_tool(joined({code_flags(language_, options_),
                            flags,
                            {"-Wno-unknown-pragmas", object.extension() == ".s" ? "-S" : "-c", "-x",
                             kind, file, "-o", object}}));
  }

  Built compile_checked(const std::string& code, const Strings& flags,
                        const fs::path& object) const {
    const RewrittenDirectives rewritten =
        rewrite_directives(code, language_ == SourceLanguage::c ? Language::c : Language::cpp);
    if (!rewritten.errors.empty()) return {.messages = rewritten.errors};
    return compile(rewritten.code, flags, object);
  }

  Built compile_counted(const std::string& code, const fs::path& object) const {
    const fs::path listing = scratch_ / "listing.s";
    Built built = compile_checked(code, joined({counted_flags(), {"-dP"}}), listing);
    if (!built.succeeded) return built;
    write_file(listing, add_instruction_tables(read_file(listing)));
    return run_tool({host_compiler().path, "-c", listing, "-o", object});
  }

  // Old templates jump past initializations. GCC's error then becomes a warning.
  bool compile_leniently(const std::string& code,
                         const std::function<Built(const std::string&)>& attempt) {
    const Built first = attempt(code);
    if (first.succeeded || !mentions(first.messages, "error: jump to label")) return note(first);
    const Built second = attempt(with_jumps_out_of_scope(code));
    if (!second.succeeded) return note(first);
    for (const auto& message : parse_compiler_output(first.messages)) {
      if (message.text.starts_with("jump to label") && message.place)
        built_.messages +=
            message.place->text() + ": warning: CUDA 13 lacks goto past an initialization\n";
    }
    return note(second);
  }

  bool compile_host_code(const fs::path& object) {
    return note(preprocess({}, "host.ii")) &&
           compile_leniently(preprocessed("host.ii"), [&](const std::string& code) {
             return compile_checked(code, joined({host_code_flags(), hook_flags()}), object);
           });
  }

  Built compile_both_copies(const std::string& code, const fs::path& object) const {
    const Rewritten rewritten =
        rewrite_cuda(code, "", options_.counts ? Hooks::counting : Hooks::checking);
    if (!rewritten.errors.empty()) return {.messages = rewritten.errors};
    const fs::path checked = scratch_ / "checked.o", unchecked = scratch_ / "unchecked.o";
    auto has_unchecked = std::async(std::launch::async, [&] {
      return compile(rewritten.unchecked,
                     joined({unchecked_flags(), {"-march=native", "-ffp-contract=off"}}), unchecked)
                 .succeeded &&
             run_tool(dropping_constructors_of(unchecked)).succeeded;
    });
    Built built =
        options_.counts
            ? compile_counted(rewritten.checked, checked)
            : compile_checked(
                  rewritten.checked,
                  joined({checked_flags(), {"-Wuninitialized", "-fsanitize=float-cast-overflow"}}),
                  checked);
    // Both copies define the GPU's variables, and the first definition serves both.
    Strings merging = {"ld", "-r", "--allow-multiple-definition", "-o", object, checked};
    if (has_unchecked.get()) merging.push_back(unchecked);
    if (!built.succeeded) return built;
    const Built merged = run_tool(merging);
    return merged.succeeded ? built : merged;
  }

  bool compile_cuda(const fs::path& object) {
    auto for_host = std::async(std::launch::async,
                               [&] { return preprocess({"-DGPULAB_HOST_PASS"}, "host.ii"); });
    if (!note(preprocess({}, "gpu.ii"))) return false;
    if (const Built host = for_host.get(); !host.succeeded) return note(host);
    return compile_leniently(
        merge_passes(preprocessed("host.ii"), preprocessed("gpu.ii")),
        [&](const std::string& code) { return compile_both_copies(code, object); });
  }

  fs::path source_;
  SourceLanguage language_;
  const CompileOptions& options_;
  TempFolder scratch_;
  Built built_;
};

// The linker's names of the variables that an object has on the GPU, bar those that templates
// share.
Strings gpu_variables_of(const std::string& object) {
  Strings names;
  for (const auto& line :
       lines_of(run_command({.arguments = {"objdump", "-t", object}, .output_limit = SIZE_MAX})
                    .output)) {
    const Strings fields = split(line, " \t");
    if (mentions(line, " O .gpulab.") && fields[1] == "g") names.push_back(fields.back());
  }
  return names;
}

// Where several files define a __constant__ or __device__ variable, as a header makes them do, nvcc
// gives each its own.
void keep_gpu_variables_apart(Strings& arguments, const TempFolder& scratch) {
  std::set<std::string> defined;
  for (std::string& object : arguments) {
    if (!object.ends_with(".o") || !is_for_emulator(object)) continue;
    Strings repeated = gpu_variables_of(object);
    std::erase_if(repeated, [&](const std::string& name) { return defined.insert(name).second; });
    if (repeated.empty()) continue;
    const std::string copy = scratch / fmt::format("{}.o", &object - arguments.data());
    if (run_tool(joined({{"objcopy", object, copy}, prefixed("--localize-symbol=", repeated)}))
            .succeeded)
      object = copy;
  }
}

}  // namespace

std::optional<SourceLanguage> language_of(const fs::path& file) {
  const std::string extension = file.extension();
  if (extension == ".c") return SourceLanguage::c;
  if (lower(extension) == ".cu") return SourceLanguage::cuda;
  if (has(Strings{".c", ".cpp", ".cc", ".cxx", ".c++"}, lower(extension)))
    return SourceLanguage::cpp;
  return std::nullopt;
}

Strings emulator_include_flags() {
  return {"-isystem", install_prefix() / "include/gpulab/emulator", "-idirafter",
          install_prefix() / "include"};
}

Strings preprocessing_command(const fs::path& source, SourceLanguage language,
                              const CompileOptions& options) {
  Strings flags = {"-U_FORTIFY_SOURCE", "-DGPULAB_PROGRAM", "-include", "parts/directives.h"};
  if (options.openacc)
    append(flags, {"-fopenacc", fmt::format("-DGPULAB_SHARING=(enum gpulab_sharing){}",
                                            static_cast<int>(options.sharing))});
  // nvc++ takes C's keyword in C++ too, and NVIDIA's courses use it there.
  if (options.openacc && language == SourceLanguage::cpp)
    flags.emplace_back("-Drestrict=__restrict__");
  if (language == SourceLanguage::cuda)
    append(flags, {"-D__CUDACC__", "-include", "cuda_runtime.h"});
  // The samples' helpers come last, so that a program's own copies are found first.
  return joined({code_flags(language, options),
                 emulator_include_flags(),
                 flags,
                 {"-idirafter", install_prefix() / "include/gpulab/emulator/samples", "-x",
                  language == SourceLanguage::c ? "c" : "c++", source}});
}

Built compile_for_emulator(const fs::path& source, SourceLanguage language,
                           const CompileOptions& options, const fs::path& object) {
  return Compilation(source, language, options).into(object);
}

bool is_for_emulator(const fs::path& object) {
  return fs::is_regular_file(object) && mentions(read_file(object), "__tsan_init");
}

bool has_openacc(const fs::path& program) {
  return mentions(read_file(program), "gpulab_host_sharing");
}

Built link_for_emulator(Strings arguments, const fs::path& program) {
  const TempFolder scratch;
  keep_gpu_variables_apart(arguments, scratch);
  const std::string libraries = libexec_folder();
  return run_tool(joined({{host_compiler().path, "-pthread", "-foffload=disable", "-o", program},
                          wrapping_flags(),
                          arguments,
                          {"-L", libraries, "-Xlinker", "-rpath=" + libraries, "-Wl,--no-as-needed",
                           "-lgpulab-start", "-lgpulab-emulator"}}));
}

}  // namespace gpulab
