// What gpulab_add_lab() runs once a plugin is linked.
#include <mutex>

#include "base/parallel.hpp"
#include "cli/commands.hpp"
#include "course/authoring/variant_build.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

struct BuildOptions {
  std::string plugin;
  bool strict = false, gpu_variants_if_gpu = false;
};

int build(const BuildOptions& options) {
  const LabPointer lab = load_plugin(options.plugin);
  const Machine machine = probe_machine();
  std::vector<std::optional<Module>> modules(lab->variants.size());
  for (const auto& stale : list_folder(lab->folder() / "modules")) fs::remove(stale);
  parallel_for(modules.size(), 1, [&](std::size_t v, std::size_t) {
    const VariantSpec& variant = lab->variants[v];
    if (options.gpu_variants_if_gpu && machine.gpus.empty() && needs_gpu(variant.backend)) return;
    const Module& module =
        modules[v].emplace(build_for_shipping(*lab, variant, machine, options.strict));
    if (!module.file.empty())
      install_module(module, variant_binary(*lab, variant), variant_source_hash(*lab, variant));
  });
  std::map<std::string, Strings> left_out;
  int status = all_well;
  for (std::size_t v = 0; v < modules.size(); ++v) {
    if (!modules[v]) continue;
    const Module& module = *modules[v];
    if (module.obstacle) {
      left_out[module.obstacle.text()].push_back(lab->variants[v].name);
    } else if (module.file.empty() || (!module.cached && mentions(module.messages, "warning"))) {
      print_message(errors_of_variant(*lab, lab->variants[v], module.messages));
      if (module.file.empty()) status = something_wrong;
    }
  }
  for (const auto& [why, names] : left_out)
    print_message(fmt::format("{}: left out {}: {}", lab->name, join(names), why));
  return status;
}

}  // namespace

void add_build(CommandLine& line) {
  auto [command, options] =
      line.add("build", "Compile a plugin's variants (CMake runs this)", build);
  command.add_option("plugin", options.plugin, "The plugin's .so file")->required();
  command.add_flag("--werror", options.strict, "Treat warnings as errors");
  command.add_flag("--gpu-variants-if-gpu", options.gpu_variants_if_gpu,
                   "Leave the GPU variants to their first use, unless this machine has a GPU");
}

}  // namespace gpulab
