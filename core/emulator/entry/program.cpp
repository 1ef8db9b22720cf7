#include "emulator/entry/program.hpp"

#include <dlfcn.h>

#include "emulator/host/host.hpp"

void gpulab_begin_program(int gpus, void (*send_event)(const gpulab::evidence::Event&)) {
  using namespace gpulab::emulator;
  Runtime& cuda = runtime();
  cuda.devices.resize(static_cast<std::size_t>(gpus));
  cuda.witness = send_event;
  cuda.image.read(dlopen(nullptr, RTLD_NOW));
  cuda.regions.add_variables(cuda.image);
  cuda.budget = Budget({.depth = gpulab::Scrutiny::Depth::program});
  begin_host_call({});
}

void gpulab_end_program() {
  using namespace gpulab::emulator;
  if (own_thread && !running.block) end_host_call();
}
