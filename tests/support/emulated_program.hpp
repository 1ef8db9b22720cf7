#pragma once

#include "check/diagnose/rules.hpp"
#include "support/support.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

// Code on the emulator, called as vecadd's function, with 4 threads and 2 GPUs.
class EmulatedProgram {
 public:
  // `text` defines that function. Throws if it does not build.
  EmulatedProgram(const Desk& desk, const std::string& name, const std::string& text,
                  Backend backend);
  // For a program whose main takes nothing.
  static std::string calling_main(const std::string& text);

  struct Run {
    Diagnoses seen;
    std::string printed;
    std::optional<Text> why_skipped;
  };
  Run run(int n = 1);

 private:
  LabPointer lab_;
  Backend backend_;
  fs::path source_;
  Module module_;
  SourceLines lines_;
};

}  // namespace gpulab
