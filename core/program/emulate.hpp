// gpulab emulate COMMAND. The command gets a folder that looks like a CUDA toolkit, whose compilers
// are links to gpulab. They and the programs that they build leave marks there, from which the
// exit status follows.
#pragma once

#include <set>

#include "program/supervisor.hpp"

namespace gpulab {

enum class EmulationMark : std::uint8_t { built, ran, skipped, error };

struct Emulation {
  int status = 0;  // of the command
  std::set<EmulationMark> marks;
  std::string first_error = {};  // as its program's verdict begins
};

Emulation emulate_command(const Strings& command, const ProgramLimits& limits);

// The rest is for what the command starts. Outside it they do nothing, and give the defaults.
void leave_mark(EmulationMark mark, const std::string& text = "");
ProgramLimits emulation_limits();
// Makes the names of compilers mean the real ones again.
void leave_stand_ins_behind();

// For a program that was built for the emulator, and started by itself. Returns its exit status.
int run_emulated_program(const Strings& arguments);

}  // namespace gpulab
