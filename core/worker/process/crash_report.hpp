// A worker that crashes, exits or hangs tells the runner where.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "worker/process/buffers.hpp"

namespace gpulab {

// Runs `body` on a stack of a fixed size, whatever ulimit says, with the handlers in place.
void run_watched(const std::function<void()>& body);

// What an address is looked up in.
void watch_module(const std::string& file);
void watch_buffers(const Buffers* buffers);
// After this many seconds the worker reports a hang and ends. 0 stops the clock.
void set_deadline(double seconds);

// Where in the module the calling thread is, innermost first.
std::vector<std::uint64_t> module_frames();

}  // namespace gpulab
