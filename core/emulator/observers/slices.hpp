// Which GPU's results land where in the outputs. Host threads may copy in any order, so the pieces
// are compared only at the end of the call.
#pragma once

#include "emulator/observers/transfers.hpp"

namespace gpulab::emulator {

class Slices {
 public:
  // A copy from that GPU into one of the lab's buffers.
  void add(const Extent& to, int device, const Frames& frames);
  // The first element that two GPUs have copied to.
  void report(VirtualMachine& machine);

 private:
  struct Piece {
    Address start = 0, end = 0;
    int device = 0;
    Frames frames = {};

    auto operator<=>(const Piece&) const = default;
  };

  std::set<Piece> pieces_;
};

}  // namespace gpulab::emulator
