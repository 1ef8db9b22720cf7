// Values that the device has computed, and that are gone before they reach the host. Temporaries
// end like that too, so a loss is told only if it is in an output, or when the host reads the
// place.
#pragma once

#include "emulator/host/data_races.hpp"
#include "emulator/offload/devices.hpp"

namespace gpulab::emulator {

// Before its copy is removed.
void note_losses(const Mapping& mapping, Site removed);
// A scalar that a region has changed, and that was firstprivate there.
void note_lost_scalar(const Item& item, Site region, evidence::NotCopiedBack::Sort sort);
// After a copy to the host.
void note_unset_values(const Mapping& mapping, Span part, Site directive);
// When the lab's function returns.
void check_outputs_came_back();

// `around` is narrowed to the loss, or to where there is none.
bool has_lost_value(Span memory, Span& around);
void use_lost_value(const Use& use);
void forget_losses_in(Span memory);

}  // namespace gpulab::emulator
