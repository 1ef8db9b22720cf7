#pragma once

#include "emulator/machine/address.hpp"
#include "evidence/events/directives.hpp"

namespace gpulab::emulator {

// What the source calls the memory of an access, from the constructs that the threads are in, the
// device's mappings, the lab's buffers and the module's symbols. A device's address will do too.
evidence::Datum datum_at(Span memory);

}  // namespace gpulab::emulator
