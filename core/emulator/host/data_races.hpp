// Finds two accesses to one element that the timeline does not put in order, or that are in two
// iterations of one parallel loop.
#pragma once

#include <set>

#include "emulator/host/cpu_thread.hpp"

namespace gpulab::emulator {

// A load, a store or an atomic of the host's code or of a region's, or a copy.
struct Use {
  Site site = 0;
  Span memory = {};
  bool writes = false, is_atomic = false;
  bool is_copy = false, frees = false;

  AccessKind plain_kind() const { return writes ? AccessKind::write : AccessKind::read; }
  // For the running strand's.
  evidence::Act act() const;
};

class DataRaces {
 public:
  // Compares it with each cell's footprints, and leaves its own. Returns how many cells it has met.
  std::int64_t check(const CpuThread& thread, const Route& route, const Use& use);

  // A hook comes before its store, so the value is known only later: this must be called before the
  // next store, and before the memory changes hands.
  void finish_store() {
    if (pending_) judge_pending_store();
  }
  // For the other findings about an access, so that each line is told once.
  bool is_first_at(Site site) { return sites_told_.insert(site).second; }
  bool has_found_any_since(Moment moment) const { return last_found_ >= moment; }

 private:
  struct Clash {
    Footprint earlier = {};
    Address address = 0;
    const Scope* loop = nullptr;  // if only its iterations are not in order
    bool has_read = false;        // a read clashes too
  };
  struct PendingStore {
    Span memory = {};
    std::uint64_t old_value = 0;
    Site site = 0;
  };

  static std::optional<Clash> clash_with(Footprint earlier, const CpuThread& thread,
                                         const Route& route, const Use& use);
  static std::optional<Clash> clash_in(const Footprints& cell, Moment now, const CpuThread& thread,
                                       const Route& route, const Use& use);
  static evidence::DataRace describe(const CpuThread& thread, const Use& use, const Clash& clash);
  void note_clash(const CpuThread& thread, const Use& use, const Clash& clash);
  void judge_pending_store();

  std::optional<PendingStore> pending_;
  std::optional<std::pair<Address, const CpuThread*>> racing_read_;
  std::set<Site> reported_, reported_as_harmless_, sites_told_;
  std::map<Site, evidence::DataRace> repeated_stores_;
  Moment last_found_ = 0;
};

}  // namespace gpulab::emulator
