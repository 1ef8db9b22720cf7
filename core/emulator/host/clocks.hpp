// A launch returns at once, so a clock that is read before the wait for it has timed nothing.
#pragma once

#include <cstdint>

namespace gpulab::emulator {

enum class Clock : std::uint8_t { processor, calendar, of_day, posix, steady, system, openmp };

// Before the module is given the time.
void note_clock_read(Clock clock);

}  // namespace gpulab::emulator
