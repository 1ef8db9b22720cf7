// Whether a region may go where it does, and whether either side uses a copy that is out of date.
#pragma once

#include "emulator/host/data_races.hpp"
#include "emulator/offload/devices.hpp"

namespace gpulab::emulator {

// For a thread that runs a region. It ends the process if the memory is not on the device.
Route route_on_device(const CpuThread& thread, const Use& use);

// A scalar that only `enter data` has mapped is still firstprivate in a parallel region.
bool is_used_in(const Mapping& mapping, const Scope* region);

// Before the access leaves its footprint.
void watch_mapped_access(Mapping& mapping, const Use& use, bool on_device);
void check_copy_out_keeps_hosts_value(Mapping& mapping, Span part, Site directive);

}  // namespace gpulab::emulator
