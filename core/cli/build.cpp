// What gpulab_add_lab() runs once a plugin is linked.
#include <mutex>

#include "base/parallel.hpp"
#include "cli/commands.hpp"
#include "course/authoring/variant_build.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

struct BuildOptions {
  std::string plugin;
  bool strict = false;
};

// Its GPUs are built for too, unless this toolkit cannot serve them at all.
Machine machine_to_ship_for() {
  const Machine machine = probe_machine();
  return cuda_mismatch(cuda_compiler().major, machine) ? Machine() : machine;
}

int build(const BuildOptions& options) {
  const LabPointer lab = load_plugin(options.plugin);
  const Machine machine = machine_to_ship_for();
  std::vector<Module> modules(lab->variants.size());
  for (const auto& stale : list_folder(lab->folder() / "modules")) fs::remove(stale);
  parallel_for(modules.size(), 1, [&](std::size_t v, std::size_t) {
    const VariantSpec& variant = lab->variants[v];
    modules[v] = build_module({.interface = lab->interface_of(variant),
                               .spec = variant,
                               .source = variant_source(*lab, variant),
                               .purpose = Purpose::shipping,
                               .machine = machine,
                               .warnings_are_errors = options.strict});
    if (!modules[v].file.empty())
      install_module(modules[v], variant_binary(*lab, variant), variant_source_hash(*lab, variant));
  });
  std::map<std::string, Strings> left_out;
  int status = all_well;
  for (std::size_t v = 0; v < modules.size(); ++v) {
    const Module& module = modules[v];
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
}

}  // namespace gpulab
