// The emulator does each region and copy at once, on a strand of its own. A queue is what orders
// that strand after others, and a wait is what orders the host after it.
#pragma once

#include "emulator/host/host.hpp"

namespace gpulab::emulator {

// Where and when a directive's work is to be done.
struct Placement {
  int device = 0;
  std::optional<int> queue = {};  // none: the host waits for it
  Site site = 0;
};

// For as long as it lives, what the thread does is the device's.
class Operation {
 public:
  Operation(const Placement& placement, AgentSort sort);
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  ~Operation();

  const Placement& placement() const { return placement_; }

 private:
  Placement placement_;
  Strand* hosts_strand_;
  Strand strand_;
};

// For the ledger: the running operation.
Queued running_operation(int device);

// The placement's queue waits, or with none the host. With no `awaited`, it is for all of them.
void wait_for_queue(const Placement& waiter, int device, std::optional<int> awaited);

// For acc_async_test. Work that is new is said to be running still, since it may well be. The
// second time that it is asked about it has ended, and the host may count on that.
bool test_queue(const Placement& host, std::optional<int> tested);
bool has_busy_queue();
// One that was queued since then, and that the running thread has not waited for.
std::optional<Site> directive_under_way(Moment since);

// For a copy into the host's memory that the running operation makes.
void note_arrival(Span host);
// When the lab's function returns, its outputs must have arrived.
void check_outputs_have_arrived();

}  // namespace gpulab::emulator
