// The cycles are those of microbenchmarks on Hopper.
#include "emulator/counters/memory_system.hpp"

namespace gpulab::emulator {
namespace {

constexpr double shared_latency = 24, l1_latency = 33, lines_in_a_cycle = 4;
constexpr std::size_t constant_cache_bytes = 2048;

// The most lanes that have any one address among those in each unit.
std::map<Address, int> most_at_one_address(const WarpRequest& request, std::size_t unit_bytes) {
  const Units addresses = units_by_lane(request, request.lanes, 1);
  std::map<Address, int> most;
  for (auto run = addresses.begin(); run != addresses.end();) {
    const auto end = std::upper_bound(run, addresses.end(), *run);
    int& lanes = most[*run / unit_bytes];
    lanes = std::max(lanes, static_cast<int>(end - run));
    run = end;
  }
  return most;
}

// nvcc sums up integers within the warp first, if it can tell that all lanes have one address.
bool is_aggregated(const WarpRequest& request) {
  return request.update != AtomicUpdate::real && !request.known.is_data &&
         units_of(request, request.lanes, 1).size() == 1;
}

double shared_atomic_cycles(const WarpRequest& request) {
  if (is_aggregated(request)) return 1;
  const double ways = wavefronts_of(request).needed;
  if (request.update != AtomicUpdate::real) return ways;
  // Shared memory cannot add floats, so the lanes swap in a loop until each has had its turn.
  const int turns = most_at_one_address(request, SIZE_MAX).begin()->second;
  return 4 * ways + 9 * (turns - 1);
}

AccessTime serve_shared(const WarpRequest& request, Counts& counts) {
  if (request.opcode == Opcode::atomic) {
    const double cycles = shared_atomic_cycles(request);
    counts[Counter::shared_atomic_cycles] += cycles;
    return {.is_shared = true, .issue_cycles = cycles, .latency = {shared_latency + cycles}};
  }
  const auto [needed, ideal] = wavefronts_of(request);
  counts[Counter::shared_requests] += 1;
  counts[Counter::lane_shared_requests] += std::popcount(request.lanes);
  counts[Counter::shared_wavefronts] += needed;
  counts[Counter::shared_wavefronts_ideal] += ideal;
  counts[Counter::shared_cycles] += needed;
  return {
      .is_shared = true, .issue_cycles = 2.0 * needed, .latency = {shared_latency + 2 * needed}};
}

// It has one value for the whole warp at a time. One at a fixed address is an operand, and free
// while its cache holds all that the kernel uses.
AccessTime serve_constant(const WarpRequest& request, bool is_fetched, Counts& counts) {
  const auto values = static_cast<double>(units_of(request, request.lanes, 1).size());
  counts[Counter::constant_requests] += 1;
  if (values == 1 && !is_fetched) return {};
  const double words = std::ceil(static_cast<double>(request.bytes) / 4);
  counts[Counter::constant_cycles] += words * (2 * values - 0.5);
  return {.issue_cycles = 2 * values, .latency = {l1_latency + 2 * values}};
}

double ideal_sectors(const WarpRequest& request) {
  const std::size_t bytes = units_of(request, request.lanes, request.bytes).size() * request.bytes;
  return std::ceil(static_cast<double>(bytes) / sector_bytes);
}

}  // namespace

AccessTime MemorySystem::serve(const WarpRequest& request, Counts& counts) {
  const int lanes = std::popcount(request.lanes);
  if (request.opcode == Opcode::atomic) counts[Counter::atomics] += lanes;
  if (request.space == Space::constant) {
    const Address address = request.first_address();
    const Address first = constants.try_emplace(request.instruction, address).first->second;
    constant_lines.insert(address / cache_line_bytes);
    const bool outgrows_cache = constant_lines.size() * cache_line_bytes > constant_cache_bytes;
    return serve_constant(request, address != first || outgrows_cache, counts);
  }
  counts[Counter::instructions] += 1;
  counts[Counter::lane_instructions] += lanes;
  if (request.space == Space::shared) return serve_shared(request, counts);

  const Units sectors = units_of(request, request.lanes, sector_bytes);
  const auto lines = static_cast<double>(units_of(request, request.lanes, cache_line_bytes).size());
  const double cycles =
      std::max<double>(wavefronts_of(request).needed, std::ceil(lines / lines_in_a_cycle));
  counts[Counter::l1_cycles] += cycles;
  AccessTime time{.issue_cycles = 2 * cycles, .latency = {l1_latency + 2 * cycles}};
  if (request.opcode == Opcode::atomic) {
    const bool is_real = request.update == AtomicUpdate::real, aggregated = is_aggregated(request);
    for (const auto& [sector, most] : most_at_one_address(request, sector_bytes)) {
      const int turns = aggregated ? 1 : most;
      contention[sector].turns += turns;
      contention[sector].is_real |= is_real;
      counts[Counter::l2_atomic_passes] += turns;
    }
    footprint.store(request);
    time.latency.trips = 1;
  } else if (request.stores()) {
    counts[Counter::store_requests] += 1;
    counts[Counter::store_sectors] += static_cast<double>(sectors.size());
    counts[Counter::store_sectors_ideal] += ideal_sectors(request);
    counts[Counter::l2_store_sectors] += static_cast<double>(sectors.size());
    counts[Counter::l2_store_lines] += lines;
    footprint.store(request);
  } else {
    counts[Counter::load_bytes] += lanes * static_cast<double>(request.bytes);
    if (request.opcode == Opcode::texture) {
      counts[Counter::texture_requests] += 1;
    } else {
      counts[Counter::load_requests] += 1;
      counts[Counter::load_sectors] += static_cast<double>(sectors.size());
      counts[Counter::load_sectors_ideal] += ideal_sectors(request);
    }
    const BlockFootprint::Misses misses = footprint.load(sectors);
    counts[Counter::l2_load_sectors] += misses.sectors;
    counts[Counter::l2_load_lines] += misses.lines;
    time.latency.trips = misses.sectors > 0 || request.opcode == Opcode::volatile_load ? 1 : 0;
    counts[Counter::missed_requests] += time.latency.trips;
  }
  return time;
}

}  // namespace gpulab::emulator
