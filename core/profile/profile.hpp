// What `gpulab profile` finds. It is a file of its own and no part of any results, so that an
// estimate can never be taken for a measurement.
#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "evidence/events/tally.hpp"
#include "results/timeline.hpp"

namespace gpulab {

enum class Limit : std::uint8_t {
  memory,
  l1_cache,
  shared_memory,
  constant_memory,
  arithmetic,
  atomics,
  too_few_warps,
  small_blocks,
  launches,
};

// "shared memory"
std::string name_of(Limit limit);

struct TimeEstimate {
  std::string gpu;  // "h100"
  double seconds = 0;
  Limit limit = Limit::memory;
  std::map<Limit, double> bounds = {};  // the seconds that each would take alone
};

// How many of a kernel's blocks a multiprocessor holds at once.
struct Occupancy {
  enum class Bound : std::uint8_t { threads, blocks, registers, shared_memory };

  int blocks = 0;
  double share = 0;  // of the warps that it could hold
  Bound bound = Bound::threads;
};

std::string name_of(Occupancy::Bound bound);

// What nvcc gives each thread.
struct Resources {
  int registers = 0;
  int local_bytes = 0;  // of arrays and spills, which are in global memory
};

struct CodePlace {
  std::string file;
  int line = 0;

  std::string text() const { return fmt::format("{}:{}", file, line); }
  auto operator<=>(const CodePlace&) const = default;
};

struct LineProfile {
  CodePlace place;
  Counts counts = {};
  double cost = 0;                                // its share of the kernel's
  std::optional<evidence::WarpAccess> warp = {};  // at its costliest access
};

// From the emulator's counters, or from the hardware's.
struct Counted {
  Counts counts = {};
  std::vector<LineProfile> lines = {};
  double memory_bytes = 0;  // to and from the GPU's memory, past all caches
};

struct Measured {
  double seconds = 0;
  std::optional<Counted> counted = {};  // none where counters are not permitted
  std::optional<Limit> limit = {};
};

struct KernelProfile {
  std::string name, signature;  // "product" and "product<4>"
  std::int64_t launches = 0;
  evidence::Sides grid = {}, block = {};  // of the largest launch
  double shared_bytes = 0;
  bool sampled = false;
  std::optional<Counted> emulated = {};
  double threads_at_work = 0;
  std::optional<Resources> resources = {};
  std::optional<Occupancy> occupancy = {};
  std::optional<TimeEstimate> estimate = {};
  std::optional<Measured> measured = {};
  Strings advice = {};

  // The hardware's, if there are any. Null if there are none at all.
  const Counted* best_counts() const;
  std::optional<Limit> limit() const;
};

struct CopyProfile {
  CodePlace place;
  evidence::CopyTally tally;
};

// An OpenACC or OpenMP region on a device, or a loop in one.
struct LoopProfile {
  CodePlace place;
  bool is_region = false;
  double count = 0;                        // a region's runs, or a loop's iterations
  std::string shared;                      // how: "gang vector", "seq", or "compiler's choice"
  std::optional<double> parallelism = {};  // of a region: its work over its longest chain of steps
};

// All the kernels of one of the lab's variants, or of the profiled file, at the same size.
struct Rung {
  std::string name;
  Counts counts = {};
  TimeEstimate estimate = {};
};

struct EstimatedGpu {
  std::string name, title;
  bool calibrated = false;
  std::string accuracy;
  double multiprocessors = 0;
};

struct Profile {
  bool ran_on_gpu = false;
  std::string lab, task, file;  // a whole program has no lab
  Json params = Json::object();
  std::string real_gpu;
  EstimatedGpu gpu;
  std::vector<KernelProfile> kernels;
  std::vector<CopyProfile> copies;
  std::vector<LoopProfile> loops;
  std::vector<Rung> rungs;  // the first is the file itself
  Timeline timeline;
  Strings advice;                              // beyond that for single kernels
  Strings notes;                               // what was not counted, and why
  bool has_failed = false;                     // the code crashed, or its result is wrong
  std::map<std::string, std::string> sources;  // by file
  std::string output;                          // what a program printed

  // Without its indentation. Empty if it is not known.
  std::string source_at(const CodePlace& place) const;
  // "tiled.cu, matmul at size = 1024"
  std::string subject() const;
};

using Profiles = std::vector<Profile>;

// The costliest first, without those that cost next to nothing.
std::vector<const LineProfile*> costliest_lines(const Counted& counted, std::size_t most);

}  // namespace gpulab
