// The course that a task's profile and a program's both take.
#pragma once

#include "machine/gpu_watch.hpp"
#include "profile/collect/nsight.hpp"
#include "profile/collect/profiler.hpp"

namespace gpulab {

class Profiling {
 public:
  Profiling(const ProfileOptions& options, Profile blank)
      : options_(options), profile_(std::move(blank)) {}
  Profiling(const Profiling&) = delete;
  Profiling& operator=(const Profiling&) = delete;
  virtual ~Profiling() = default;

  Profile run();

 protected:
  // These add to the profile, if only a note on why they could not.
  virtual void emulate() = 0;
  virtual bool build_for_gpu() = 0;
  virtual std::optional<Timeline> trace(const GpuTurn& turn, GpuWatch& watch) = 0;
  virtual HardwareCounts count_on_gpu(const GpuTurn& turn) = 0;
  virtual int gpus_used() const = 0;
  // That which the names of its source files are relative to.
  virtual fs::path folder() const = 0;

  void note_failure(const std::string& what);
  void note_build_failure(const std::string& messages);
  // True if the events say that it uses what the emulator lacks.
  bool note_lack(const evidence::Events& events);
  void note_time_limit();

  const ProfileOptions& options_;
  Profile profile_;

 private:
  void measure();
  std::optional<Timeline> trace_undisturbed(const GpuTurn& turn);
};

}  // namespace gpulab
