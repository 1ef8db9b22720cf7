// What nvcc would know of an address decides whether it joins neighbouring loads, and whether a
// warp's atomics become one.
#pragma once

#include <functional>
#include <optional>

#include "emulator/listing/instruction.hpp"
#include "emulator/listing/rtl.hpp"

namespace gpulab {

// Of a register or a place in memory. None for anything else.
using KnowledgeOfPlace = std::function<std::optional<emulator::Knowledge>(const Rtl&)>;

emulator::Knowledge knowledge_of(const Rtl& value, const KnowledgeOfPlace& of_place);

}  // namespace gpulab
