// Takes events to the runner: the emulator's, and those of a module that is watched on a GPU.
#pragma once

#include "evidence/events.hpp"

namespace gpulab {

// Only the first few of a type at each place in the code are sent. So a loop of launches costs
// little, and what is new in its thousandth round is still told.
void send_event(const evidence::Event& event);

// Gives a watched module the functions to tell through.
void watch_calls_of(void* module);
// Before each call.
void begin_watching(bool suppress_launches);

}  // namespace gpulab
