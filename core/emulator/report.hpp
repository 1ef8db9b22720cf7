// What the emulator tells the runner. It knows offsets into the module; the runner turns them into
// lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/json.hpp"

namespace gpulab::emulator {

// Innermost call first.
using Frames = std::vector<std::uint64_t>;

struct Report {
  // error, warning or note; suspect, which is an error only if the result is wrong; or unsupported,
  // which skips the task.
  const char* severity;
  const char* kind;
  std::string text = {}, hint = {};
  std::vector<Frames> sites = {};  // the first is the finding's own

  // Adds a site, and returns what stands for its line in the text.
  std::string at(Frames frames);
};

void set_event_sink(void (*sink)(const char* json));
// Past a few hundred in one call, events of one sort are dropped.
void send(const char* sort, Json event);
// Once in a call for each kind and place.
void send(const Report& report);
// For what the module cannot survive.
[[noreturn]] void stop(const Report& report);
void forget_events();

}  // namespace gpulab::emulator
