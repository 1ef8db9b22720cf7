// What a job may do on this machine.
#pragma once

#include <string>

namespace gpulab::remote {

// For each key of a class.
struct Limits {
  double seconds = 300;   // for a job, without its waits for a turn
  double megabytes = 20;  // that a job may send
  double gigabytes = 8;   // for a lab's buffers, and as much again for the code that is run
  int jobs = 1;           // at one time
};

struct Terms {
  // The user has a shell here anyway, so there is no sandbox and there are no limits.
  bool is_own_account = false;
  std::string key;
  Limits limits;
};

}  // namespace gpulab::remote
