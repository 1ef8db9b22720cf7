#include "emulator/budget.hpp"

#include <atomic>

#include "base/units.hpp"
#include "emulator/order.hpp"

namespace gpulab::emulator {
namespace {

constexpr int steps_in_a_batch = 1 << 20, most_calls = 300'000;

std::atomic<std::int64_t> host_steps;
int runtime_calls = 0;

[[noreturn]] void stop_endless(const std::string& what) {
  Report report{"error", "timeout"};
  report.text =
      fmt::format("It ran past the time limit: after {} the host code was still running, at {}.",
                  what, report.at(image().frames()));
  report.hint = "Likely cause: a loop whose condition never turns false.";
  stop(report);
}

}  // namespace

void renew_budget() {
  kernel_steps_left = steps_in_a_call;
  host_steps = runtime_calls = 0;
}

void spend_on_host(int steps) {
  [[gnu::tls_model("initial-exec")]] thread_local int batch = 0;
  batch += steps;
  if (batch < steps_in_a_batch) return;
  if (host_steps.fetch_add(std::exchange(batch, 0)) > steps_in_a_call)
    stop_endless(format_count(steps_in_a_call) + " steps");
}

void spend_on_call() {
  if (++runtime_calls > most_calls) stop_endless(format_count(most_calls) + " calls to CUDA");
}

}  // namespace gpulab::emulator
