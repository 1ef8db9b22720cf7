#pragma once

#include <map>
#include <memory>

#include "machine/gpu_watch.hpp"
#include "runner/measure.hpp"
#include "toolchain/module.hpp"

namespace gpulab {

struct BenchOptions {
  fs::path outputs;  // the folder for saved outputs
  fs::path cache = {};
  Confine confine = {};  // for students' files
  std::function<void()> heartbeat = [] {};
  bool outside_clock = false;
};

// For a plan's turn. One with no GPU variant takes a turn too, so that two runs do not time their
// CPU variants against each other.
int gpus_needed(const Plan& plan, const Machine& machine);

// Turns a plan's jobs into measurements on this machine. It builds modules, and keeps a worker for
// as long as it serves.
class Bench {
 public:
  Bench(const Plan& plan, Machine machine, GpuTurn& turn, BenchOptions options);

  // With only what identifies it.
  Measurement blank(const Job& job) const;
  Measurement run(const Job& job);
  // Whether this machine has the GPUs and the memory for it.
  bool can_run(const Job& job) const;
  // Gets the memory for its buffers now.
  void make_room_for(const Job& job);
  // Ends the worker, whose idle threads would take time from whatever is measured next.
  void rest() { worker_.reset(); }
  // Null before the entry's first job, and if it was skipped without a build.
  const Module* module_of(std::size_t entry) const;

 private:
  Obstacle obstacle_for(const Job& job, const Problem& problem) const;
  const Module& module_for(const Job& job);
  Module build(const Entry& entry, const Json& defines) const;
  Measurement run_threads(const Job& job, Problem& problem, const Module& module);
  Measurement run_on_gpus(const Job& job, Problem& problem, const Module& module);
  bool await_gpus(int count);
  void keep_watch();
  void start_worker(const Job& job, const Measurement& measurement, const Module& module);
  void run_on_worker(const Job& job, Problem& problem, const Module& module,
                     Measurement& measurement);

  const Plan& plan_;
  Machine machine_;
  GpuTurn& turn_;
  std::optional<GpuWatch> watch_;  // during a measurement on a GPU
  BenchOptions options_;
  Arena arena_;
  std::map<std::pair<std::size_t, std::string>, Module> modules_;  // by entry and defines
  std::unique_ptr<Worker> worker_;
  std::string worker_key_;
};

}  // namespace gpulab
