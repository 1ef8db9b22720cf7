// What to compile, and the commands that do it.
#pragma once

#include <vector>

#include "base/process.hpp"
#include "machine/machine.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

enum class Purpose : std::uint8_t {
  shipping,   // for any machine
  timing,     // for this machine
  checking,   // the same, with the calls into CUDA and OpenACC watched
  emulating,  // for the emulator
  counting,   // for the emulator's counters
};

inline bool is_emulated(Purpose purpose) { return purpose >= Purpose::emulating; }

struct Recipe {
  Interface interface;
  VariantSpec spec;
  fs::path source;  // the spec's other sources are beside it
  Purpose purpose = Purpose::timing;
  Machine machine = {};
  Json defines = Json::object();
  bool warnings_are_errors = false;
  fs::path cache = {};  // empty: the user's
  Confine confine = {};
  // For the emulator's first try: with less of the standard library than nvcc includes unasked, and
  // with one pass for both sides.
  bool lean_headers = false;
  fs::path precompiled = {};  // a folder of PrecompiledHeaders, for that try
};

struct BuildCommand {
  Strings arguments;
  bool quiet = false;  // its messages are dropped if it succeeds
};

// Commands that run at the same time. Their messages are kept in this order, up to and including
// those of the first that fails.
using BuildStage = std::vector<BuildCommand>;

// The commands run in a folder that holds the sources under `staged_name`, the prelude, and the
// links `sdk` (gpulab's headers), `libexec`, `beside` (the source's own folder) and maybe
// `gpulab-pch`. They leave module.so, and list the headers that they read in files named *.d.
struct Steps {
  std::string prelude, c_prelude;
  std::vector<BuildStage> commands;
  std::string compiler, flags;  // for the record: no paths
  int cuda_major = 0;
  Obstacle obstacle;
};

Steps steps_for(const Recipe& recipe);
// The start of the prelude: what a file may use without including it.
std::string declarations_for(const Recipe& recipe);
// nvcc hands file names to a shell, so the compilers see only plain ones.
std::string staged_name(const fs::path& source);

}  // namespace gpulab
