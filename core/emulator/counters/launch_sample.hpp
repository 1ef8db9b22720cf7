// From some blocks' counts to the whole launch's.
#pragma once

#include "emulator/counters/block_counter.hpp"

namespace gpulab::emulator {

struct LaunchCounts {
  evidence::Demand demand = {};
  std::map<Site, evidence::SiteCounts> sites = {};
  bool sampled = false;
};

class LaunchSample {
 public:
  LaunchSample(VirtualMachine& machine, const Code& code, evidence::Sides grid,
               evidence::Sides block)
      : machine_(machine), code_(code), grid_(grid), block_(block) {}

  // The first and the last block often have a job of their own, so they stand for no others.
  void add(const BlockCounts& block, bool is_typical);
  // Learns from a block and its neighbours, along x and along y, how much they share.
  void compare(const BlockCounts& block, const BlockCounts* beside, const BlockCounts* above);
  LaunchCounts whole(const BlockCounter& counter, std::size_t dynamic_shared_bytes) const;

 private:
  struct Sum {
    double blocks = 0;
    std::map<InstructionIndex, Counts> accesses = {};
    std::map<InstructionIndex, Visits> basic_blocks = {};
    std::map<TrafficKey, double> bytes = {}, spans = {};
    Chain chains = {};
    double global_accesses = 0;
  };
  struct Place {
    Contention contention = {};
    double most_in_a_block = 0;
  };

  double typical_weight() const;
  void add_instructions(const Sum& sum, double weight, LaunchCounts& whole) const;
  void add_traffic(evidence::Demand& demand) const;
  double contended_atomics() const;

  VirtualMachine& machine_;
  const Code& code_;
  evidence::Sides grid_, block_;
  Sum ends_, typical_;
  std::map<TrafficKey, BufferTraffic> compared_, extents_;
  std::map<Address, Place> atomics_;  // by sector
  Chain longest_chain_ = {};
  double busiest_thread_ = 0;
  bool has_cut_a_block_ = false;
};

}  // namespace gpulab::emulator
