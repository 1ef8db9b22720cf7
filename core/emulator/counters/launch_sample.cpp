#include "emulator/counters/launch_sample.hpp"

namespace gpulab::emulator {
namespace {

evidence::WarpAccess example_of(const WarpRequest& request) {
  using Sort = evidence::WarpAccess::Sort;
  evidence::WarpAccess example{
      .sort = request.stores() ? Sort::store : Sort::load,
      .space = request.space,
      .bytes = request.bytes,
      .offsets = std::vector<std::int64_t>(lanes_in_a_warp, evidence::WarpAccess::idle)};
  if (request.opcode == Opcode::atomic) example.sort = Sort::atomic;
  const Address start = units_of(request, request.lanes, cache_line_bytes)[0] * cache_line_bytes;
  for_each_lane(request.lanes, [&](std::size_t lane) {
    example.offsets[lane] = static_cast<std::int64_t>(request.addresses[lane] - start);
  });
  return example;
}

}  // namespace

void LaunchSample::add(const BlockCounts& block, bool is_typical) {
  Sum& sum = is_typical ? typical_ : ends_;
  const double scale = block.scale;
  sum.blocks += 1;
  for (const auto& [index, counts] : block.accesses) sum.accesses[index].add(counts, scale);
  for (const auto& [index, visits] : block.basic_blocks) {
    sum.basic_blocks[index].warps += scale * visits.warps;
    sum.basic_blocks[index].lanes += scale * visits.lanes;
  }
  for (const auto& [key, traffic] : block.memory.footprint.traffic(machine_.regions, {})) {
    sum.bytes[key] += scale * traffic.bytes;
    sum.spans[key] += scale * traffic.bytes * traffic.span();
    BufferTraffic& extent = extents_[key];
    extent.lowest = std::min(extent.lowest, traffic.lowest);
    extent.highest = std::max(extent.highest, traffic.highest);
  }
  for (const auto& [sector, contention] : block.memory.contention) {
    Place& place = atomics_[sector];
    place.contention.turns += scale * contention.turns;
    place.contention.is_real |= contention.is_real;
    place.most_in_a_block = std::max(place.most_in_a_block, scale * contention.turns);
  }
  sum.chains = sum.chains + block.chain * scale;
  sum.global_accesses += scale * block.global_accesses;
  longest_chain_ = longer_of(longest_chain_, block.chain * scale);
  busiest_thread_ = std::max(busiest_thread_, scale * block.busiest_threads_accesses);
  has_cut_a_block_ |= scale > 1;
}

void LaunchSample::compare(const BlockCounts& block, const BlockCounts* beside,
                           const BlockCounts* above) {
  std::vector<BlockFootprint::Neighbour> neighbours;
  if (beside) neighbours.push_back({&beside->memory.footprint, 1.0 * grid_.x});
  if (above) neighbours.push_back({&above->memory.footprint, 1.0 * grid_.y * grid_.z});
  for (const auto& [key, traffic] : block.memory.footprint.traffic(machine_.regions, neighbours)) {
    compared_[key].bytes += traffic.bytes;
    compared_[key].own_bytes += traffic.own_bytes;
  }
}

double LaunchSample::typical_weight() const {
  return (static_cast<double>(grid_.count()) - ends_.blocks) / std::max(typical_.blocks, 1.0);
}

LaunchCounts LaunchSample::whole(const BlockCounter& counter,
                                 std::size_t dynamic_shared_bytes) const {
  const double weight = typical_weight();
  LaunchCounts whole{
      .demand = {.launches = 1,
                 .blocks = static_cast<double>(grid_.count()),
                 .threads_in_a_block = block_.count(),
                 .shared_bytes = counter.static_shared_bytes() + dynamic_shared_bytes,
                 .chains = ends_.chains + typical_.chains * weight,
                 .longest_chains = longest_chain_,
                 .contended_atomics = contended_atomics(),
                 .accesses = ends_.global_accesses + typical_.global_accesses * weight,
                 .busiest_threads_accesses = busiest_thread_},
      .sampled = weight > 1 || has_cut_a_block_};
  add_instructions(ends_, 1, whole);
  add_instructions(typical_, weight, whole);
  add_traffic(whole.demand);
  for (const auto& [index, request] : counter.costliest_requests())
    whole.sites[code_.site_of(index)].example = example_of(request);
  for (auto& [site, counted] : whole.sites) {
    counted.site = site;
    whole.demand.counts.add(counted.counts);
  }
  return whole;
}

void LaunchSample::add_instructions(const Sum& sum, double weight, LaunchCounts& whole) const {
  for (const auto& [index, counts] : sum.accesses)
    whole.sites[code_.site_of(index)].counts.add(counts, weight);
  for (const auto& [block, visits] : sum.basic_blocks) {
    for (InstructionIndex index = block; index < code_.end_of_block(block); ++index) {
      const Opcode opcode = code_[index].opcode;
      if (cost_of(opcode).instructions == 0 && cost_of(opcode).flops == 0) continue;
      whole.sites[code_.site_of(index)].counts.add(counts_of(opcode, visits.warps, visits.lanes),
                                                   weight);
    }
  }
}

// What blocks move beyond the part of a buffer that is used, some have moved before. Whether the L2
// cache still has it depends on how much lies between the two uses.
void LaunchSample::add_traffic(evidence::Demand& demand) const {
  std::map<TrafficKey, double> bytes = ends_.bytes, spans = ends_.spans;
  for (const auto& [key, typical] : typical_.bytes) {
    bytes[key] += typical * typical_weight();
    spans[key] += typical_.spans.at(key) * typical_weight();
  }
  // The first and the last block mark the part that is used, if both were followed to their ends.
  const bool knows_extents = !has_cut_a_block_ && (ends_.blocks == 2 || grid_.count() == 1);
  double spanned = 0;
  for (const auto& [key, all] : bytes) {
    const auto compared = compared_.find(key);
    const double own = compared == compared_.end()
                           ? all
                           : all * compared->second.own_bytes / compared->second.bytes;
    const double used =
        knows_extents ? extents_.at(key).span() : static_cast<double>(key.buffer_bytes);
    const double once = std::min(own, used);
    demand.compulsory_bytes += once;
    demand.scattered_bytes += own - once;
    // If its neighbours share nothing with a block, it is blocks from afar that do.
    const bool is_shared_from_afar = own > 0.95 * all;
    spanned += (own - once) * (is_shared_from_afar ? used : spans[key] / all);
  }
  demand.scattered_span = spanned / std::max(demand.scattered_bytes, 1.0);
}

// In turns of an atomic on a float. Each 512 bytes have one unit of the L2 cache for theirs.
double LaunchSample::contended_atomics() const {
  constexpr std::size_t sectors_in_a_unit = 512 / sector_bytes;
  std::map<Address, double> by_unit;
  double most = 0;
  for (const auto& [sector, place] : atomics_) {
    // If only one block of the sample went there, nothing says that others do.
    const double turns = place.most_in_a_block + (place.contention.turns - place.most_in_a_block) *
                                                     std::max(typical_weight(), 1.0);
    double& in_unit = by_unit[sector / sectors_in_a_unit];
    in_unit += integer_atomic_share * turns;
    most = std::max({most, in_unit, place.contention.is_real ? turns : 0});
  }
  return most;
}

}  // namespace gpulab::emulator
