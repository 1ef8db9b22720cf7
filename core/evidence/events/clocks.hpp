// Code that times itself.
#pragma once

#include "evidence/parts.hpp"

namespace gpulab::evidence {

// A clock is read for the second time, or the time between two events is asked for.
struct TimeTaken {
  Frames frames;
  GPULAB_FIELDS(frames)
};

// Work that was queued since the clock's last reading has not been waited for.
struct EarlyClock {
  enum class Sort : std::uint8_t { of_stream, of_queue, of_event };

  Sort sort = Sort::of_stream;
  Frames stop = {}, start = {};
  Operation running = {};  // of an event, only where it was recorded
  GPULAB_FIELDS(sort, stop, start, running)
};

}  // namespace gpulab::evidence
