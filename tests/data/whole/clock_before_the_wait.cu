// passed: early-clock
// clock_before_the_wait.cu:17, and nothing has waited for the kernel idle at
// The time since clock_before_the_wait.cu:15
#include <sys/time.h>

inline double seconds() {
  timeval now;
  gettimeofday(&now, nullptr);
  return now.tv_sec + 1e-6 * now.tv_usec;
}

__global__ void idle() {}

int main() {
  const double start = seconds();
  idle<<<1, 1>>>();
  return seconds() < start;
}
