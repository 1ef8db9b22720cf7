#include "base/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <thread>

#include "base/clock.hpp"

namespace gpulab {
namespace {
std::atomic<bool> interrupt_seen{false};
}

void catch_interrupts() {
  struct sigaction action = {};
  action.sa_handler = [](int) { interrupt_seen = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before = {};
    sigaction(signal, nullptr, &before);
    const bool under_nohup = signal == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup) sigaction(signal, &action, nullptr);
  }
}

void throw_if_interrupted() {
  if (interrupt_seen) throw Interrupted();
}

void interrupt() { interrupt_seen = true; }

void sleep_unless_interrupted(double seconds) {
  constexpr double longest_nap = 0.1;
  for (const Stopwatch slept; slept.seconds() < seconds; throw_if_interrupted())
    std::this_thread::sleep_for(
        std::chrono::duration<double>(std::min(longest_nap, seconds - slept.seconds())));
}

}  // namespace gpulab
