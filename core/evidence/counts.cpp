#include "evidence/counts.hpp"

namespace gpulab {

#define GPULAB_COUNTER_NAME(name) #name,

std::string name_of(Counter counter) {
  return std::array{GPULAB_PUBLIC_COUNTERS(GPULAB_COUNTER_NAME)}.at(
      static_cast<std::size_t>(counter));
}

double Counts::active_lanes() const {
  const double instructions = (*this)[Counter::instructions];
  return instructions > 0 ? (*this)[Counter::lane_instructions] / instructions : 0;
}

double Counts::requested_bytes() const {
  return sector_bytes * ((*this)[Counter::load_sectors] + (*this)[Counter::store_sectors]);
}

double Counts::active_shared_lanes() const {
  return (*this)[Counter::lane_shared_requests] / std::max((*this)[Counter::shared_requests], 1.0);
}

// They take the cycles of shared memory that are no wavefronts.
double Counts::shuffles() const {
  return (*this)[Counter::shared_cycles] - (*this)[Counter::shared_wavefronts];
}

double Counts::bank_conflicts() const {
  return (*this)[Counter::shared_wavefronts] - (*this)[Counter::shared_wavefronts_ideal];
}

}  // namespace gpulab
