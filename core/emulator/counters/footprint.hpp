// The global memory that one block has used. What it loads again is taken to be in the L1 cache.
#pragma once

#include <unordered_map>

#include "emulator/counters/request.hpp"

namespace gpulab::emulator {

// What a block moves between one buffer and the L2 cache, in one direction.
struct BufferTraffic {
  double bytes = 0;
  // Its share of those, if its neighbours in the grid find them in that cache.
  double own_bytes = 0;
  Address lowest = UINTPTR_MAX, highest = 0;  // the starts of cache lines

  double span() const { return static_cast<double>(highest - lowest + cache_line_bytes); }
};

struct TrafficKey {
  Address buffer = 0;
  std::size_t buffer_bytes = 0;
  bool is_store = false;

  auto operator<=>(const TrafficKey&) const = default;
};

class BlockFootprint {
 public:
  struct Misses {
    int sectors = 0, lines = 0;
  };
  Misses load(const Units& sectors);
  void store(const WarpRequest& request);

  // A block of the same row or column of the grid, and how many blocks that has.
  struct Neighbour {
    const BlockFootprint* footprint = nullptr;
    double blocks = 1;
  };
  std::map<TrafficKey, BufferTraffic> traffic(Regions& regions,
                                              std::span<const Neighbour> neighbours) const;

 private:
  struct Line {
    unsigned loaded_sectors = 0, stored_words = 0;  // a bit for each

    // Those that go to memory, or that come from it.
    unsigned sectors(bool stored) const;
  };

  std::unordered_map<Address, Line> lines_;
};

}  // namespace gpulab::emulator
