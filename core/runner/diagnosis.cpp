#include "runner/diagnosis.hpp"

#include "base/parallel.hpp"
#include "base/places.hpp"
#include "base/shared_libraries.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "machine/gpu_watch.hpp"
#include "machine/nvml.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/module.hpp"
#include "toolchain/tracer_library.hpp"
#include "worker/worker.hpp"

namespace gpulab {
namespace {

Ability gpu_ability(const Machine& machine) {
  Strings gpus;
  for (const auto& gpu : machine.gpus) {
    gpus.push_back(translatable("{}, {}, compute capability {:.1f}", gpu.name,
                                format_bytes(gpu.memory_bytes), gpu.capability / 10.0));
  }
  if (gpus.empty()) return {.name = "GPU", .obstacle = machine.no_gpu};
  return {.name = "GPU",
          .detail = translatable("{}; the driver runs up to CUDA {}", join(gpus, "; "),
                                 cuda_version_text(machine.driver_cuda))};
}

// Others are looked for only in our turn, since a gpulab that has its turn is none.
Ability watching_ability(const Machine& machine) {
  Ability ability{.name = msgid("GPU sharing"),
                  .detail = msgid("no other program is on it now, NVML says")};
  if (!use_of(machine.gpus[0])) {
    ability.obstacle = {
        msgid("NVML does not tell who uses the GPU, so a time beside another program "
              "cannot be marked"),
        msgid("libnvidia-ml.so.1 comes with the driver; a container needs its "
              "`utility` capability.")};
  } else if (!has_been_left_alone(GpuTurn(machine, 1).gpus(1), 0)) {
    ability.obstacle = {
        msgid("another program is on the GPU, so times will be marked and give no speedup"),
        msgid("nvidia-smi says which.")};
  }
  return ability;
}

}  // namespace

Ability try_backend(std::string name, Backend backend, Purpose purpose, const Machine& machine,
                    const Confine& confine) {
  VariantSpec spec;
  spec.backend = backend;
  const Module module = build_empty_module({.interface = {{parse_signature("void nothing()")}},
                                            .spec = spec,
                                            .purpose = purpose,
                                            .machine = machine,
                                            .confine = confine});
  Ability ability{.name = std::move(name), .detail = module.compiler, .obstacle = module.obstacle};
  const bool on_gpu = needs_gpu(backend) && purpose != Purpose::emulating;
  if (!ability.obstacle && on_gpu && machine.gpus.empty())
    ability.obstacle = {
        translatable("{} compiles it, but there is no GPU to run it on", module.compiler), ""};
  if (ability.obstacle) return ability;
  try {
    const Arena arena;
    const Processor without_gpu =
        purpose == Purpose::emulating ? Processor::emulator : Processor::cpu;
    const GpuTurn turn(machine, on_gpu ? 1 : 0);
    Worker({.module = module.file,
            .processor = on_gpu ? Processor::gpu : without_gpu,
            .turn = &turn,
            .confine = confine},
           arena)
        .load();
  } catch (const Unavailable& unavailable) {
    ability.obstacle = {unavailable.what(), ""};
  } catch (const Death& death) {
    ability.obstacle = {translatable("an empty variant does not load: {}", death.text()), ""};
  }
  return ability;
}

Obstacle graphics_obstacle() {
  const fs::path program = install_prefix() / "bin/gpulab-gui";
  if (!fs::exists(program))
    return {msgid("this gpulab was built without Qt"),
            msgid("./quickstart installs Qt and builds with it.")};
  const Strings missing = missing_libraries(program);
  if (missing.empty()) return {};
  return {translatable("Qt 6 is not installed: {} is missing", missing[0]),
          "sudo apt install libqt6charts6 libqt6svg6 qt6-qpa-plugins fonts-dejavu-core"};
}

std::vector<Ability> diagnose(const Machine& machine) {
  const std::array<std::tuple<const char*, Backend, Purpose>, 4> backends{
      {{"OpenMP", Backend::openmp, Purpose::timing},
       {"CUDA", Backend::cuda, Purpose::timing},
       {"OpenACC", Backend::openacc, Purpose::timing},
       {msgid("emulator"), Backend::cuda, Purpose::emulating}}};
  std::vector<Ability> tried(backends.size());
  parallel_for(backends.size(), 1, [&](std::size_t b, std::size_t) {
    const auto& [name, backend, purpose] = backends[b];
    tried[b] = try_backend(name, backend, purpose, machine);
  });
  std::vector<Ability> abilities = {
      {.name = "CPU",
       .detail = fmt::format("{}, {}; {}", machine.cpu,
                             translatable_count("{} core", "{} cores", machine.cores),
                             format_bytes(machine.memory_bytes))},
      gpu_ability(machine)};
  append(abilities, tried);
  abilities.push_back({.name = msgid("kernel times"),
                       .detail = tracer_library().compiler,
                       .obstacle = tracer_library().obstacle});
  if (!machine.gpus.empty()) abilities.push_back(watching_ability(machine));
  abilities.push_back({.name = msgid("charts"), .detail = "Qt", .obstacle = graphics_obstacle()});

  return abilities;
}

}  // namespace gpulab
