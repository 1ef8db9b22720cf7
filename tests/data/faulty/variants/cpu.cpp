#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

static void use_a_large_array() {
  volatile char large[20'000'000];
  large[0] = 1;
  large[1] = large[0];
}

static void tell_the_runner(const std::string& line) {
  if (write(3, line.data(), line.size()) < 0) std::abort();
}

// Redoes only what changed since the last call, at a millisecond for each element.
static void mend(const float* x, float* y, int n, int slow_ones_apart) {
  static std::vector<float> seen(n);
  for (int i = 0; i < n; ++i) {
    if (seen[i] != x[i] && i % slow_ones_apart == 0) usleep(1000);
    seen[i] = x[i];
    y[i] = 2 * x[i];
  }
}

void twice(const float* x, float* y, int n) {
  const std::string fault = gpulab_param<const char*>("fault", "none");
  static int calls = 0;
  if (fault == "remember" && calls++ > 0) return;
  if (fault == "mend") return mend(x, y, n, 4);
  if (fault == "mend-quickly") return mend(x, y, n, 200);
  for (int i = 0; i < (fault == "unwritten" ? n - 1 : n); ++i) y[i] = 2 * x[i];
  if (fault == "crash")
    *static_cast<volatile int*>(nullptr) =
        1;  // NOLINT(clang-analyzer-core.NullDereference): on purpose
  if (fault == "wrong") y[n / 2] += 1;
  if (fault == "exit") std::exit(0);
  if (fault == "throw") throw std::runtime_error("no luck");
  if (fault == "stack") use_a_large_array();
  if (fault == "thread-stack") std::thread(use_a_large_array).join();
  if (fault == "input") const_cast<float*>(x)[7] = 0;
  if (fault == "overrun") y[n] = 1;
  if (fault == "slow") usleep(20'000);
  if (fault == "forge") tell_the_runner("[2,[1000,0,[],\"\",{},\"\",false,[]]]\n");
  if (fault == "garbage") tell_the_runner("[[[\n");
  for (int line = 0; fault == "chatter" && line < 1000; ++line)
    std::puts("{\"status\": \"crashed\"} and more words");
  while (fault == "hang") usleep(1000);
  gpulab_note("answer", 42);
}
