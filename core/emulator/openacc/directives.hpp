// OpenACC's directives, once their scope has been described.
#pragma once

#include "emulator/offload/data_clauses.hpp"

namespace gpulab::emulator {

// Each host thread has its own. Its device is the same as CUDA's.
struct AccSettings {
  bool is_on_host = false;  // acc_device_host has been chosen
  int default_queue = -1;
};

AccSettings& acc_settings();
// `async` may be acc_async_noval or acc_async_sync.
Placement acc_placement(std::optional<int> async, Site site);
void set_acc_device(int number, Site site);

// Does the scope's waits, and says where its own work goes.
Placement wait_for_clauses(const Scope& scope);
DataClauses data_clauses_of(const Scope& scope);
// It is undone when the scope is left.
void hold_data(Scope& scope, DataClauses clauses, const Placement& placement);

void start_data_directive(Scope& scope);

}  // namespace gpulab::emulator
