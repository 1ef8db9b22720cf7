// What the functions that GPU code calls are to a GPU.
#pragma once

#include <optional>
#include <string_view>

#include "emulator/listing/instruction.hpp"
#include "emulator/listing/rtl.hpp"

namespace gpulab {

struct KnownCall {
  emulator::Opcode opcode;
  std::uint8_t bytes = 0;
  // For a sanitizer's hook: the counters' own, which takes its place.
  const char* hook = nullptr;
  std::string_view symbol = {};
};

// None if it is no call, or calls a function of the author's.
std::optional<KnownCall> known_call(const Rtl& insn);

}  // namespace gpulab
