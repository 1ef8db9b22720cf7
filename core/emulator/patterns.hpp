// Advice on speed, from the addresses that the lanes of one warp use at the same instruction.
#pragma once

#include <map>

#include "emulator/image.hpp"

namespace gpulab::emulator {

class Patterns {
 public:
  void add(std::uint32_t site, std::uint32_t lane, Address address, std::size_t size, bool shared);
  // Uncoalesced access to global memory, and bank conflicts in shared memory.
  void report() const;

 private:
  struct Site {
    std::size_t size = 0;
    bool shared = false;
    std::array<std::vector<Address>, 32> lanes = {};  // the first few times round
  };

  std::map<std::uint32_t, Site> sites_;
};

}  // namespace gpulab::emulator
