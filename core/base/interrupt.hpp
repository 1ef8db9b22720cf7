#pragma once

#include <exception>

namespace gpulab {

// Thrown where work is waited for, so that Ctrl-C unwinds the stack: results are saved and children
// ended.
class Interrupted : public std::exception {
 public:
  const char* what() const noexcept override { return "interrupted"; }
};

// Turns the first SIGINT, SIGTERM or SIGHUP into Interrupted. A second one ends the process at
// once.
void catch_interrupts();
void throw_if_interrupted();
// Has the effect of the first of those signals.
void interrupt();
void sleep_unless_interrupted(double seconds);

}  // namespace gpulab
