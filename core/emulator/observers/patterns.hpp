// Advice on speed, from the addresses that the lanes of one warp use at the same instruction.
#pragma once

#include <map>

#include "emulator/observers/position.hpp"

namespace gpulab::emulator {

class Patterns {
 public:
  // It looks at the first warp of a launch.
  static bool wants(const Position& position) {
    return position.block_number == 0 && warp_of(position.thread) == 0;
  }
  // False once it has enough of this lane at this instruction.
  bool add(const Touch& touch, std::uint32_t lane, bool shared);
  // Uncoalesced access to global memory, and bank conflicts in shared memory.
  void report(const evidence::Witness& witness) const;

 private:
  struct Addresses {
    std::size_t size = 0;
    bool shared = false;
    std::array<std::vector<Address>, lanes_in_a_warp> lanes = {};  // the first few times round

    std::vector<Address> in_round(std::size_t round) const;
  };

  std::size_t bytes_used_of(const std::set<Address>& sectors, std::size_t round) const;

  std::map<Site, Addresses> sites_;
};

}  // namespace gpulab::emulator
