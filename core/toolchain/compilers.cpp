#include "toolchain/compilers.hpp"

#include "base/places.hpp"
#include "base/process.hpp"
#include "base/regex.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

constexpr int oldest_offloading_gcc = 12;  // the first with -foffload-options

Compiler find_compiler(const char* variable, const Strings& usual, const std::string& name,
                       const char* version_flag) {
  const auto chosen = environment(variable);
  for (const auto& candidate : chosen ? Strings{*chosen} : usual) {
    if (candidate == "none") continue;
    const auto path = find_program(candidate);
    if (!path) continue;
    const std::string banner = run_command({.arguments = {*path, version_flag}}, 30).output;
    std::smatch match;
    if (!std::regex_search(banner, match, std::regex(R"((\d{1,4})\.\d{1,4})"))) continue;
    return {.path = path->lexically_normal(),
            .version = name + ' ' + match.str(),
            .major = std::stoi(match[1])};
  }
  return {};
}

// What is called nvcc may be a script or ccache. The real one tells where it is in a dry run.
fs::path find_cuda_folder() {
  if (!cuda_compiler()) return {};
  constexpr std::string_view mark = "#$ _HERE_=";
  const Command dry_run{.arguments = {cuda_compiler().path, "--dryrun", "-E", "none.cu"}};
  fs::path bin = fs::canonical(cuda_compiler().path).parent_path();
  for (const std::string& line : lines_of(run_command(dry_run, 30).output)) {
    if (line.starts_with(mark)) bin = fs::weakly_canonical(line.substr(mark.size()));
  }
  return bin.parent_path();
}

}  // namespace

const Compiler& host_compiler() {
  static const Compiler compiler = find_compiler("GPULAB_CXX", {"g++"}, "g++", "-dumpfullversion");
  return compiler;
}

const Compiler& cuda_compiler() {
  static const Compiler compiler = find_compiler(
      "GPULAB_NVCC", {"nvcc", environment("CUDA_HOME").value_or("/usr/local/cuda") + "/bin/nvcc"},
      "nvcc", "--version");
  return compiler;
}

const Compiler& nvhpc_compiler() {
  static const Compiler compiler = find_compiler("GPULAB_NVCXX", {"nvc++"}, "nvc++", "--version");
  return compiler;
}

const fs::path& cuda_folder() {
  static const fs::path folder = find_cuda_folder();
  return folder;
}

std::vector<fs::path> cuda_library_folders() {
  if (!cuda_compiler()) return {};
  // NVIDIA's HPC SDK has the toolkit in cuda/VERSION, and cuBLAS in math_libs/VERSION.
  const fs::path math =
      cuda_folder().parent_path().parent_path() / "math_libs" / cuda_folder().filename();
  std::vector<fs::path> folders = {cuda_folder() / "lib64", cuda_folder() / "lib"};
  if (fs::is_directory(math)) folders.push_back(math / "lib64");
  return folders;
}

std::optional<fs::path> find_cuda_tool(const std::string& name) {
  const auto in_path = find_program(name);
  return in_path ? in_path : find_program(cuda_folder() / "bin" / name);
}

Obstacle no_host_compiler() {
  return {.reason = msgid("g++ was not found"), .fix = msgid("Install it: sudo apt install g++")};
}

Obstacle no_cuda_compiler() {
  return {.reason = msgid("the CUDA toolkit (nvcc) was not found"),
          .fix = msgid(
              "Install it, or put its bin folder in PATH; on a cluster try `module load cuda`.")};
}

std::string first_error(const std::string& messages) {
  const Strings lines = lines_of(messages);
  if (lines.empty()) return msgid("it printed nothing");
  for (const auto& line : lines) {
    if (mentions(line, "error")) return trim(line);
  }
  return trim(lines.front());
}

Obstacle explain_broken_toolchain(const std::string& messages) {
  std::smatch match;
  const std::string start = messages.substr(0, 4000);
  if (std::regex_search(start, match, std::regex(R"(gcc versions later than (\d+))"))) {
    return {
        .reason =
            translatable("{} is too new for {}", host_compiler().version, cuda_compiler().version),
        .fix = translatable(
            "Install an older one and name it: sudo apt install g++-{0}; export GPULAB_CXX=g++-{0}",
            match.str(1))};
  }
  if (std::regex_search(start, match,
                        std::regex(R"(Unsupported gpu architecture '[a-z]+_(\d{1,4}))"))) {
    const int capability = std::stoi(match[1]);
    return {.reason = translatable("{} cannot build for a GPU of compute capability {}",
                                   cuda_compiler().version, capability_text(capability)),
            .fix = capability < 75 ? msgid("The GPU is too old for this toolkit: install CUDA 12.")
                                   : msgid("Install a newer CUDA toolkit.")};
  }
  if (std::regex_search(start, match, std::regex(R"(cannot find -l([\w+.-]+))"))) {
    return {
        .reason = translatable("the library {} is not installed", match.str(1)),
        .fix = translatable("Install its development package, such as lib{}-dev.", match.str(1))};
  }
  const bool is_about_offloading = mentions(messages, "offload") || mentions(messages, "nvptx");
  if (is_about_offloading && host_compiler().major < oldest_offloading_gcc) {
    return {.reason =
                translatable("{} is too old to offload OpenACC to a GPU", host_compiler().version),
            .fix = translatable("Install a newer one and name it: sudo apt install g++-{0} "
                                "gcc-{0}-offload-nvptx libgomp-plugin-nvptx1; export "
                                "GPULAB_CXX=g++-{0}",
                                oldest_offloading_gcc)};
  }
  if (is_about_offloading) {
    return {.reason = translatable("{} cannot offload OpenACC to a GPU", host_compiler().version),
            .fix = translatable(
                "Install that part: sudo apt install gcc-{}-offload-nvptx. Or put nvc++ in PATH.",
                host_compiler().major)};
  }
  return {
      .reason = translatable("the compiler fails even on an empty file: {}", first_error(messages)),
      .fix = msgid("`gpulab doctor` shows which compilers are used.")};
}

Obstacle cuda_mismatch(int cuda_major, const Machine& machine) {
  if (machine.gpus.empty()) return {};
  if (machine.driver_cuda / 1000 < cuda_major) {
    return {.reason = translatable(
                "the NVIDIA driver is too old: it runs up to CUDA {}, and the toolkit is CUDA {}",
                cuda_version_text(machine.driver_cuda), cuda_major),
            .fix = translatable("Update the driver, or install a CUDA {} toolkit.",
                                machine.driver_cuda / 1000)};
  }
  const Gpu& oldest = *std::ranges::min_element(machine.gpus, {}, &Gpu::capability);
  if (cuda_major >= 13 && oldest.capability < 75) {
    return {.reason = translatable(
                "the {} is too old for CUDA {}: its compute capability is {}, under 7.5",
                oldest.name, cuda_major, capability_text(oldest.capability)),
            .fix = msgid("Install a CUDA 12 toolkit.")};
  }
  return {};
}

}  // namespace gpulab
