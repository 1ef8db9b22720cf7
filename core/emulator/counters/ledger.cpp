#include "emulator/counters/ledger.hpp"

#include <cmath>
#include <ranges>

namespace gpulab::emulator {
namespace {

void add_demand(evidence::Demand& total, const evidence::Demand& more, double times) {
  total.launches += 1;
  total.blocks += times * more.blocks;
  total.shared_bytes = more.shared_bytes;
  total.counts.add(more.counts, times);
  total.chains = total.chains + more.chains * times;
  total.longest_chains = total.longest_chains + more.longest_chains;
  total.compulsory_bytes += times * more.compulsory_bytes;
  total.scattered_bytes += times * more.scattered_bytes;
  total.scattered_span = std::max(total.scattered_span, more.scattered_span);
  total.contended_atomics += times * more.contended_atomics;
  total.accesses += times * more.accesses;
  total.busiest_threads_accesses += more.busiest_threads_accesses;
}

template <class Map>
auto values_of(const Map& map) {
  std::vector<typename Map::mapped_type> values;
  for (const auto& [key, value] : map) values.push_back(value);
  return values;
}

}  // namespace

void KernelAccount::add(const evidence::Launch& launch, std::optional<LaunchCounts> counted) {
  tally.sampled |= !counted || counted->sampled;
  if (counted) last = std::move(*counted);
  const auto blocks = static_cast<double>(launch.grid.count());
  const double times = blocks / last.demand.blocks;
  for (const auto& [site, more] : last.sites) {
    evidence::SiteCounts& total = sites[site];
    total.site = site;
    total.counts.add(more.counts, times);
    if (!total.example) total.example = more.example;
  }
  // Grids within a fifth of each other are kept together.
  const int size = static_cast<int>(4 * std::log2(blocks));
  evidence::Demand& demand = demands[{launch.block.count(), last.demand.shared_bytes, size}];
  demand.threads_in_a_block = launch.block.count();
  add_demand(demand, last.demand, times);
  if (launches++ == 0 || launch.grid.count() > tally.largest.grid.count()) tally.largest = launch;
}

KernelAccount& Ledger::account_of(Address kernel) {
  const auto [account, is_new] = accounts_.try_emplace(kernel);
  if (is_new) kernels_.push_back(kernel);
  return account->second;
}

void Ledger::add_kernel(const Queued& kernel, double threads) {
  threads_ += threads;
  overlap_.add(Overlap::Sort::kernel, kernel, threads, overlapping_threads_);
}

void Ledger::add_copy(const Queued& queued, const evidence::Copy& copy, bool pageable) {
  evidence::CopyTally& line = copies_[{copy.frames, copy.direction}];
  line.frames = copy.frames;
  line.direction = copy.direction;
  line.pageable |= pageable;
  line.copies += 1;
  line.bytes += static_cast<double>(copy.bytes);
  overlap_.add(Overlap::Sort::copy, queued, static_cast<double>(copy.bytes),
               line.overlapping_bytes);
}

evidence::RegionTally& Ledger::region_at(Site site) {
  return regions_.try_emplace(site, evidence::RegionTally{.site = site}).first->second;
}

evidence::LoopTally& Ledger::loop_at(Site site) {
  return loops_.try_emplace(site, evidence::LoopTally{.site = site}).first->second;
}

void Ledger::report(const evidence::Witness& witness) {
  evidence::Tally tally{.copies = values_of(copies_),
                        .regions = values_of(regions_),
                        .loops = values_of(loops_),
                        .threads = threads_,
                        .overlapping_threads = overlapping_threads_,
                        .has_skipped_blocks = has_skipped_blocks_};
  for (const Address kernel : kernels_) {
    const KernelAccount& account = accounts_.at(kernel);
    if (account.launches == 0) continue;
    evidence::KernelTally& counted = tally.kernels.emplace_back(account.tally);
    counted.sites = values_of(account.sites);
    counted.demands = values_of(account.demands);
  }
  witness(tally);
}

void Ledger::report_now_and_then(const evidence::Witness& witness) {
  constexpr double seconds_between_reports = 0.5;
  if (age_.seconds() < next_report_) return;
  report(witness);
  next_report_ = age_.seconds() + seconds_between_reports;
}

}  // namespace gpulab::emulator
