#include "emulator/entry/program.hpp"

#include <dlfcn.h>

#include "emulator/host/host.hpp"

void gpulab_begin_program(int gpus, gpulab::Scrutiny::Counting counting,
                          void (*send_event)(const gpulab::evidence::Event&)) {
  using namespace gpulab::emulator;
  Runtime& cuda = runtime();
  cuda.devices.resize(static_cast<std::size_t>(gpus));
  cuda.witness = send_event;
  cuda.image.read(dlopen(nullptr, RTLD_NOW));
  cuda.regions.add_variables(cuda.image);
  cuda.set_scrutiny({.depth = gpulab::Scrutiny::Depth::program, .counting = counting});
  begin_host_call({});
}

void gpulab_end_program() {
  using namespace gpulab::emulator;
  if (runtime().ledger) runtime().ledger->report(runtime().witness);
  if (!own_thread || running.block) return;
  end_host_call();
  const Order& order = runtime().order;
  for (const auto& [stream, op] : host_thread().newest_work) {
    if (!order.has_ended(op, order.host()) &&
        order.operation(op).sort == gpulab::evidence::Operation::Sort::kernel)
      runtime().witness(gpulab::evidence::EndsWithoutWait{order.operation(op)});
  }
}
