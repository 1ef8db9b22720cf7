// A call may take a fixed number of steps. So an endless loop is ended, and at the same place on
// every machine.
#pragma once

#include <cstdint>

namespace gpulab::emulator {

// A branch is one step, and a checked access a few.
inline constexpr std::int64_t steps_in_a_call = 400'000'000;

// Whether this host thread is running a kernel's thread.
[[gnu::tls_model("initial-exec")]] inline thread_local bool in_kernel = false;
// Only one kernel runs at a time.
inline std::int64_t kernel_steps_left = steps_in_a_call;

void renew_budget();
// These two end the process, with a report, once the host has spent too much.
void spend_on_host(int steps);
void spend_on_call();

}  // namespace gpulab::emulator
