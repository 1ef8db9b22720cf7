#include "toolchain/architectures.hpp"

#include <set>

#include "base/places.hpp"
#include "base/regex.hpp"
#include "base/translation.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

std::string machine_code_flag(int capability, bool is_alone = false) {
  // Hopper's own instructions, such as wgmma, need the target sm_90a.
  const char* suffix = is_alone || (capability == 90 && cuda_compiler().major >= 12) ? "a" : "";
  return fmt::format("-gencode=arch=compute_{0}{1},code=sm_{0}{1}", capability, suffix);
}

// The numbers that the pattern's first group finds.
std::set<int> capabilities_in(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  std::set<int> found;
  for (std::sregex_iterator match(text.begin(), text.end(), expression), end; match != end; ++match)
    found.insert(std::stoi(match->str(1)));
  return found;
}

// Machine code runs on the later GPUs of its own generation.
bool has_machine_code(const std::set<int>& built_for, int capability) {
  return std::ranges::any_of(
      built_for, [&](int built) { return built / 10 == capability / 10 && built <= capability; });
}

// The driver compiles PTX for any later GPU.
bool has_ptx(const std::set<int>& built_for, int capability) {
  return !built_for.empty() && *built_for.begin() <= capability;
}

Strings portable_architecture_flags(const Recipe& recipe) {
  std::set<int> capabilities =
      capabilities_in(environment("CUDAARCHS").value_or(""), R"((\d{2,3}))");
  capabilities.insert({usual_capability, 80});
  if (cuda_compiler().major >= 12) capabilities.insert(90);
  for (const Gpu& gpu : recipe.machine.gpus) {
    if (gpu.capability < usual_capability) capabilities.insert(gpu.capability);
  }
  Strings flags;
  for (const int capability : capabilities) {
    if (capability >= recipe.spec.capability) flags.push_back(machine_code_flag(capability));
  }
  flags.push_back(fmt::format("-gencode=arch=compute_{0},code=compute_{0}",
                              std::max(80, recipe.spec.capability)));
  return flags;
}

// Machine code, since a driver cannot compile the PTX of a newer toolkit.
Strings native_architecture_flags(const Machine& machine) {
  if (machine.gpus.empty()) return {machine_code_flag(80)};
  Strings flags;
  for (const auto& gpu : machine.gpus) add_once(flags, machine_code_flag(gpu.capability));
  return flags;
}

}  // namespace

int oldest_capability(const Machine& machine) {
  return machine.gpus.empty() ? usual_capability
                              : std::ranges::min(machine.gpus, {}, &Gpu::capability).capability;
}

Strings nvcc_architecture_flags(const Recipe& recipe) {
  if (const int only = recipe.spec.capability; recipe.spec.only_capability)
    return {machine_code_flag(only, only >= 90)};
  Strings flags = recipe.purpose == Purpose::shipping ? portable_architecture_flags(recipe)
                                                      : native_architecture_flags(recipe.machine);
  // CUDA 12.8 warns of every GPU under 7.5, which is nothing that the code's author can mend.
  if (*capabilities_in(join(flags), R"(compute_(\d+))").begin() < usual_capability)
    flags.emplace_back("-Wno-deprecated-gpu-targets");
  return flags;
}

std::string gcc_architecture(const Machine& machine) {
  for (const int known : {usual_capability, 70, 53}) {
    if (known <= oldest_capability(machine)) return fmt::format("sm_{}", known);
  }
  return "sm_35";
}

Obstacle missing_architecture(const std::string& flags, int cuda_version, const Machine& machine) {
  const std::set<int> machine_code = capabilities_in(flags, R"(code=sm_(\d{2,3}))"),
                      ptx = capabilities_in(flags, R"((?:code=compute_|-misa=sm_)(\d{2,3}))");
  if (machine_code.empty() && ptx.empty()) return {};
  for (const Gpu& gpu : machine.gpus) {
    if (has_machine_code(machine_code, gpu.capability)) continue;
    if (has_ptx(ptx, gpu.capability) && cuda_version <= machine.driver_cuda) continue;
    return {.reason = translatable("it was built with no code for the {}, of compute capability {}",
                                   gpu.name, capability_text(gpu.capability)),
            .fix = msgid("The lab's author can build it for that GPU.")};
  }
  return {};
}

}  // namespace gpulab
