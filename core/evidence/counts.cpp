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

double Counts::bank_conflicts() const {
  return (*this)[Counter::shared_wavefronts] - (*this)[Counter::shared_wavefronts_ideal];
}

}  // namespace gpulab
