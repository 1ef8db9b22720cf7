// All that has been counted in a call or a program.
#pragma once

#include "base/clock.hpp"
#include "emulator/counters/launch_sample.hpp"
#include "emulator/counters/overlap.hpp"

namespace gpulab::emulator {

struct KernelAccount {
  // A launch that was not counted is taken to be like the last that was, block for block.
  void add(const evidence::Launch& launch, std::optional<LaunchCounts> counted);

  evidence::KernelTally tally = {};  // without the next two
  std::map<Site, evidence::SiteCounts> sites = {};
  std::map<std::tuple<std::int64_t, std::size_t, int>, evidence::Demand> demands = {};  // by shape
  LaunchCounts last = {};
  std::int64_t launches = 0, effort_spent = 0;
};

class Ledger {
 public:
  explicit Ledger(const Image& image) : code_(image) {}

  const Code& code() const { return code_; }
  KernelAccount& account_of(Address kernel);
  // A region or a library's call counts as one thread.
  void add_kernel(const Queued& kernel, double threads = 1);
  void add_copy(const Queued& queued, const evidence::Copy& copy, bool pageable);
  evidence::RegionTally& region_at(Site site);
  evidence::LoopTally& loop_at(Site site);
  void note_skipped_blocks() { has_skipped_blocks_ = true; }

  void report(const evidence::Witness& witness);
  // A program may crash or be stopped, and should have something to show then.
  void report_now_and_then(const evidence::Witness& witness);

 private:
  Code code_;
  std::vector<Address> kernels_;  // in the order of their first launches
  std::map<Address, KernelAccount> accounts_;
  std::map<std::pair<Frames, evidence::Copy::Direction>, evidence::CopyTally> copies_;
  std::map<Site, evidence::RegionTally> regions_;
  std::map<Site, evidence::LoopTally> loops_;
  Overlap overlap_;
  double threads_ = 0, overlapping_threads_ = 0;
  bool has_skipped_blocks_ = false;
  Stopwatch age_;
  double next_report_ = 0;
};

}  // namespace gpulab::emulator
