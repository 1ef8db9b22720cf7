// The emulator as a whole program sees it.
#pragma once

#include "evidence/events.hpp"
#include "evidence/scrutiny.hpp"

#pragma GCC visibility push(default)
extern "C" {
// Before any of the program's own code, and after all of it.
void gpulab_begin_program(int gpus, gpulab::Scrutiny::Counting counting,
                          void (*send_event)(const gpulab::evidence::Event&));
void gpulab_end_program();
}
#pragma GCC visibility pop
