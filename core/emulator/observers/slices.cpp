#include "emulator/observers/slices.hpp"

namespace gpulab::emulator {

void Slices::add(const Extent& to, int device, const Frames& frames) {
  if (to.rows == 1)
    pieces_.insert(
        {.start = to.start, .end = to.start + to.width, .device = device, .frames = frames});
}

void Slices::report(VirtualMachine& machine) {
  const Piece* farthest = nullptr;
  for (const Piece& piece : pieces_) {
    if (farthest && piece.start < farthest->end && piece.device != farthest->device) {
      machine.witness(evidence::SlicesOverlap{
          .frames = piece.frames,
          .location = machine.regions.find(piece.start)->location_of(piece.start),
          .first_device = farthest->device,
          .second_device = piece.device});
      return;
    }
    if (!farthest || piece.end > farthest->end) farthest = &piece;
  }
}

}  // namespace gpulab::emulator
