#include "toolchain/recipe.hpp"

#include "base/places.hpp"
#include "base/units.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

Strings joined(std::initializer_list<Strings> parts) {
  Strings all;
  for (const auto& part : parts) append(all, part);
  return all;
}

Strings prefixed(const std::string& prefix, Strings items) {
  for (auto& item : items) item.insert(0, prefix);
  return items;
}

Strings include_flags() { return {"-Isdk", "-include", "prelude.hpp", "-MMD", "-MF", "deps.d"}; }

// Line tables name the line of a crash, and stack probes make a large local array fault at once. A
// short loop that straddles two cache lines can run at half speed, and would make a false speedup
// of any other.
Strings host_flags(const Recipe& recipe) {
  Strings flags = {"-g1",
                   "-fPIC",
                   "-fvisibility=hidden",
                   "-ffunction-sections",
                   "-fstack-clash-protection",
                   "-falign-loops=64",
                   "-Wall",
                   "-Wno-sign-compare"};
  if (recipe.spec.backend == Backend::cuda) flags.emplace_back("-Wno-unknown-pragmas");
  if (recipe.purpose == Purpose::timing ||
      (recipe.purpose == Purpose::checking && recipe.spec.backend != Backend::cuda)) {
    flags.emplace_back("-march=native");
  }
  if (recipe.warnings_are_errors) append(flags, {"-Wextra", "-Werror"});
  return flags;
}

// A function with the wrong signature leaves the right one undefined. A student's main is dropped
// as unused. With the old kind of search path, a module also finds the libraries that came with the
// worker.
Strings linker_flags() {
  return {"--no-undefined", "--gc-sections", "--as-needed", "--disable-new-dtags"};
}

struct Libraries {
  Strings compile, link, folders;
};

Libraries find_libraries(const Strings& names) {
  Libraries found;
  for (const auto& name : names) {
    const bool ask =
        find_program("pkg-config") && !name.starts_with("cu");  // CUDA's own come with its nvcc
    const Finished answer =
        ask ? run_command({{"pkg-config", "--cflags", "--libs", "--", name}}) : Finished{{1}, ""};
    for (const auto& flag : answer.ok() ? split(answer.output, " \n") : Strings{"-l" + name}) {
      if (flag.starts_with("-I")) append(found.compile, {"-isystem", flag.substr(2)});
      if (flag.starts_with("-D")) found.compile.push_back(flag);
      if (flag.starts_with("-L")) found.folders.push_back(flag.substr(2));
      if (flag.starts_with("-L") || flag.starts_with("-l")) found.link.push_back(flag);
    }
  }
  return found;
}

// Machine code for the GPU that is present, since a driver cannot compile the PTX of a newer
// toolkit.
Strings architecture_flags(const Recipe& recipe) {
  std::vector<int> capabilities;
  for (const auto& gpu : recipe.machine.gpus) add_once(capabilities, gpu.capability);
  const bool portable = recipe.purpose == Purpose::shipping;
  if (portable)
    capabilities = cuda_compiler().major >= 12 ? std::vector{75, 80, 90} : std::vector{75, 80};
  if (capabilities.empty()) capabilities = {80};
  Strings flags;
  for (const int capability : capabilities) {
    const std::string name =
        std::to_string(capability) + (capability == 90 && cuda_compiler().major >= 12 ? "a" : "");
    if (!portable || capability >= recipe.spec.capability)
      flags.push_back(fmt::format("-gencode=arch=compute_{0},code=sm_{0}", name));
  }
  if (portable)
    flags.push_back(fmt::format("-gencode=arch=compute_{0},code=compute_{0}",
                                std::max(80, recipe.spec.capability)));
  return flags;
}

// Puts a header of wrappers in the prelude, and has the linker send to it the calls that it names
// in GPULAB_WRAP(name, ...).
void watch_calls(const std::string& header, Steps& steps, Strings& linker) {
  steps.prelude += fmt::format("#include <gpulab/internal/{}>\n", header);
  for (const auto& line :
       lines_of(read_file(install_prefix() / "include/gpulab/internal" / header))) {
    if (line.starts_with("GPULAB_WRAP")) linker.push_back("--wrap=" + split(line, "(,").at(1));
  }
}

void add_cuda_steps(const Recipe& recipe, Steps& steps) {
  const Compiler& nvcc = cuda_compiler();
  steps.obstacle = nvcc ? cuda_mismatch(nvcc.major, recipe.machine) : no_cuda_compiler();
  if (steps.obstacle) return;
  Libraries libraries = find_libraries(recipe.spec.libraries);
  for (const char* folder : {"lib64", "lib"}) libraries.folders.push_back(cuda_folder() / folder);
  Strings linker = joined({linker_flags(), prefixed("-rpath=", libraries.folders)});
  Strings flags =
      joined({{"-O3", nvcc.major >= 12 ? "-std=c++20" : "-std=c++17", "-lineinfo",
               "--expt-relaxed-constexpr", "--extended-lambda"},
              architecture_flags(recipe),
              {"-Xcompiler=" + join(host_flags(recipe), ",") + ",-fopenmp,-foffload=disable"}});
  if (recipe.warnings_are_errors) flags.emplace_back("-Werror=all-warnings");
  steps.prelude += "#include <gpulab/internal/cuda_ready.hpp>\n";
  if (recipe.purpose == Purpose::checking) watch_calls("cuda_watch.hpp", steps, linker);
  steps.commands = {
      joined({{nvcc.path, "-ccbin", host_compiler().path, "-Xcompiler=-iquote,beside"},
              flags,
              include_flags(),
              libraries.compile,
              {"-c", staged_name(recipe.source), "-o", "main.o"}}),
      joined({{host_compiler().path, "-shared", "-fopenmp", "-foffload=disable", "main.o", "-o",
               "module.so"},
              prefixed("-Wl,", linker),
              prefixed("-L", libraries.folders),
              libraries.link,
              {"-lcudart_static", "-ldl", "-lrt"}})};
  steps.compiler = nvcc.version;
  steps.flags = join(flags, " ");
  steps.cuda_major = nvcc.major;
}

void add_nvhpc_steps(const Recipe& recipe, Steps& steps) {
  const Libraries libraries = find_libraries(recipe.spec.libraries);
  const Strings flags = {"-O3", "-std=c++20", "-gopt", "-fPIC", "-acc=gpu", "-mp", "-Minfo=accel"};
  Strings sources = {staged_name(recipe.source)};
  if (!recipe.spec.openmp_source.empty()) sources.push_back(staged_name(recipe.spec.openmp_source));
  steps.commands = {joined({{nvhpc_compiler().path, "-Ibeside"},
                            flags,
                            include_flags(),
                            libraries.compile,
                            sources,
                            {"-shared", "-o", "module.so"},
                            libraries.link})};
  steps.compiler = nvhpc_compiler().version;
  steps.flags = join(flags, " ");
}

Strings model_flags(Backend backend, bool offloads) {
  if (backend == Backend::serial) return {"-pthread"};
  if (backend == Backend::openmp) return {"-fopenmp", "-foffload=disable"};
  if (!offloads) return {"-fopenacc", "-foffload=disable"};
  // CUDA 13's assembler refuses GCC's default of sm_35, and Ubuntu's default hardening has no GPU
  // form.
  return {"-fopenacc",
          "-foffload=nvptx-none",
          "-foffload-options=nvptx-none=-misa=sm_75",
          "-foffload-options=-lm",
          "-fcf-protection=none",
          "-fno-stack-protector"};
}

void add_gcc_steps(const Recipe& recipe, bool offloads, Steps& steps) {
  const Libraries libraries = find_libraries(recipe.spec.libraries);
  const Strings program = {host_compiler().path},
                model = model_flags(recipe.spec.backend, offloads);
  const Strings flags = joined({{"-O3", "-std=c++20"}, host_flags(recipe)});
  const auto compile = [&](const Strings& own, const fs::path& source, const char* object) {
    return joined({program,
                   flags,
                   own,
                   include_flags(),
                   {"-iquote", "beside", "-iquote", "."},
                   libraries.compile,
                   {"-c", staged_name(source), "-o", object}});
  };
  Strings objects = {"main.o"},
          linker = joined({linker_flags(), prefixed("-rpath=", libraries.folders)}), feedback;
  if (recipe.spec.backend == Backend::openacc) {
    feedback = {"-fopt-info-optimized-omp"};
    std::erase(linker, "--gc-sections");  // it would drop the tables of offloaded functions
    linker.emplace_back("-z,notext");     // which hold relocations
    if (recipe.purpose == Purpose::checking) watch_calls("acc_watch.hpp", steps, linker);
  }
  const bool lists_regions =
      recipe.spec.backend == Backend::openmp && recipe.purpose == Purpose::checking;
  if (lists_regions) feedback = {"-fdump-tree-gimple-lineno=main.gimple"};
  if (!recipe.spec.openmp_source.empty()) {
    steps.commands.push_back(
        compile(model_flags(Backend::openmp, false), recipe.spec.openmp_source, "threads.o"));
    objects.emplace_back("threads.o");
  }
  steps.commands.push_back(compile(joined({model, feedback}), recipe.source, "main.o"));
  steps.commands.push_back(joined({program,
                                   {"-O3", "-shared", "-fPIC", "-o", "module.so"},
                                   model,
                                   objects,
                                   prefixed("-Wl,", linker),
                                   libraries.link}));
  if (lists_regions)
    steps.commands.push_back({"sed", "-n", "/#pragma omp parallel/,/^}/p", "main.gimple"});
  steps.compiler = host_compiler().version;
  steps.flags = join(joined({flags, model}), " ");
}

// Thread sanitizing sends every load and store to the emulator, and coverage every branch.
// Neither's own library is linked.
void add_emulator_steps(const Recipe& recipe, Steps& steps) {
  const Strings program = {host_compiler().path}, openmp = model_flags(Backend::openmp, false);
  const Strings flags = joined(
      {{"-Og", "-std=c++20", "-fsanitize=thread,alignment", "--param=tsan-distinguish-volatile=1",
        "--param=tsan-instrument-func-entry-exit=0", "-fsanitize-coverage=trace-pc", "-fno-builtin",
        "-fno-strict-aliasing", "-U_FORTIFY_SOURCE", "-Wno-tsan", "-Wno-attributes"},
       openmp,
       host_flags(recipe)});
  const Strings linker =
      joined({linker_flags(), prefixed("--wrap=", {"memcpy", "memmove", "memset", "__assert_fail",
                                                   "__sanitizer_cov_trace_pc",
                                                   "__ubsan_handle_type_mismatch_v1"})});
  steps.prelude.insert(0, "#include <cuda_runtime.h>\n");
  steps.commands = {
      joined({program,
              flags,
              include_flags(),
              {"-Isdk/gpulab/emulator", "-iquote", "beside", "-E", "-x", "c++",
               staged_name(recipe.source), "-o", "whole.ii"}}),
      {libexec_folder() / "gpulab-rewrite", "whole.ii", "plain.ii"},
      joined({program, flags, {"-c", "plain.ii", "-o", "main.o"}}),
      joined({program,
              openmp,
              prefixed("-Wl,", linker),
              {"-shared", "main.o", "-o", "module.so", "-Llibexec", "-lgpulab-emulator"}})};
  steps.compiler = host_compiler().version;
  steps.flags = join(flags, " ");
}

}  // namespace

std::string staged_name(const fs::path& source) { return safe_name(source.filename().string()); }

Steps steps_for(const Recipe& recipe) {
  Steps steps;
  steps.prelude = fmt::format("#include <gpulab/variant.hpp>\nextern \"C\" {};\nGPULAB_ENTRY({})\n",
                              recipe.signature.text, recipe.signature.function);
  // With no GPU, an OpenACC task is checked on the host, which needs no offload compiler.
  const bool offloads = recipe.spec.backend == Backend::openacc &&
                        (recipe.purpose != Purpose::checking || !recipe.machine.gpus.empty());
  if (offloads) steps.prelude += "#include <gpulab/internal/acc_ready.hpp>\n";
  if (!host_compiler()) {
    steps.obstacle = no_host_compiler();
  } else if (recipe.purpose == Purpose::emulating) {
    add_emulator_steps(recipe, steps);
  } else if (recipe.spec.backend == Backend::cuda) {
    add_cuda_steps(recipe, steps);
  } else if (offloads && nvhpc_compiler()) {
    add_nvhpc_steps(recipe, steps);
  } else {
    add_gcc_steps(recipe, offloads, steps);
  }
  // Last, so that a student's macro cannot change the headers above.
  for (const auto& [name, value] : recipe.defines.items()) {
    steps.prelude += fmt::format("#define {} {}\n", name,
                                 value.is_string() ? value.get<std::string>() : dump(value));
  }
  return steps;
}

}  // namespace gpulab
