// What the emulator has counted in a call or a program. None of it depends on the kind of GPU.
#pragma once

#include "evidence/counts.hpp"
#include "evidence/events/activity.hpp"

namespace gpulab::evidence {

// What the lanes of one warp touched with one instruction.
struct WarpAccess {
  enum class Sort : std::uint8_t { load, store, atomic };
  static constexpr std::int64_t idle = -1;

  Sort sort = Sort::load;
  Space space = Space::device;
  std::size_t bytes = 0;                   // for each lane
  std::vector<std::int64_t> offsets = {};  // by lane, from the start of the lowest one's 128 bytes
  GPULAB_FIELDS(sort, space, bytes, offsets)
};

struct SiteCounts {
  std::uint64_t site = 0;
  Counts counts = {};
  std::optional<WarpAccess> example = {};
  GPULAB_FIELDS(site, counts, example)
};

// A chain of instructions, each of which must wait for the one before.
struct Chain {
  double cycles = 0;  // within the multiprocessor
  double trips = 0;   // to the L2 cache or the memory behind it
  GPULAB_FIELDS(cycles, trips)
};

// What launches of one shape ask of a GPU, added up.
struct Demand {
  double launches = 0, blocks = 0;
  std::int64_t threads_in_a_block = 0;
  std::size_t shared_bytes = 0;  // for each block
  Counts counts = {};
  Chain chains = {};          // each block's longest
  Chain longest_chains = {};  // each launch's longest
  // Bytes that must cross from or to the GPU's memory once, whatever its caches hold.
  double compulsory_bytes = 0;
  // Bytes that are used again at scattered places, and the most that those places span.
  double scattered_bytes = 0, scattered_span = 0;
  double contended_atomics = 0;  // the turns taken at each launch's busiest place
  // Accesses to global memory by all threads, and by each launch's busiest.
  double accesses = 0, busiest_threads_accesses = 0;
  GPULAB_FIELDS(launches, blocks, threads_in_a_block, shared_bytes, counts, chains, longest_chains,
                compulsory_bytes, scattered_bytes, scattered_span, contended_atomics, accesses,
                busiest_threads_accesses)
};

struct KernelTally {
  std::string name, symbol;  // the second is the linker's
  Launch largest = {};
  bool sampled = false;
  std::vector<SiteCounts> sites = {};
  std::vector<Demand> demands = {};
  // It is the emulator's stand-in for one of Thrust's or CUB's, and says nothing of the real one.
  bool is_librarys() const { return symbol.starts_with("_ZN15gpulab_emulator"); }
  GPULAB_FIELDS(name, symbol, largest, sampled, sites, demands)
};

// The copies that one line makes in one direction.
struct CopyTally {
  Frames frames;
  Copy::Direction direction = Copy::Direction::to_gpu;
  bool pageable = false;
  double copies = 0, bytes = 0;
  double overlapping_bytes = 0;  // of those that nothing orders with some kernel of their GPU
  GPULAB_FIELDS(frames, direction, pageable, copies, bytes, overlapping_bytes)
};

// A compute region of OpenACC's or OpenMP's. Work and span are as in WorkAndSpan.
struct RegionTally {
  std::uint64_t site = 0;
  bool is_left_to_compiler = false;  // as `kernels` is
  double runs = 0, work = 0, span = 0;
  GPULAB_FIELDS(site, is_left_to_compiler, runs, work, span)
};

struct LoopTally {
  std::uint64_t site = 0;
  bool gang = false, worker = false, vector = false, is_left_to_compiler = false;
  double iterations = 0;
  GPULAB_FIELDS(site, gang, worker, vector, is_left_to_compiler, iterations)
};

// Each takes the place of the one before.
struct Tally {
  std::vector<KernelTally> kernels = {};
  std::vector<CopyTally> copies = {};
  std::vector<RegionTally> regions = {};
  std::vector<LoopTally> loops = {};
  // Those of all launches, and of the launches that may run beside a copy.
  double threads = 0, overlapping_threads = 0;
  bool has_skipped_blocks = false;  // so the results are wrong
  GPULAB_FIELDS(kernels, copies, regions, loops, threads, overlapping_threads, has_skipped_blocks)
};

}  // namespace gpulab::evidence
