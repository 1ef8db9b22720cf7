#pragma once

#include <cstddef>
#include <functional>

namespace gpulab {

// The cores that this process may use: its affinity mask, capped by a container's quota.
int usable_cores();

// Calls work(begin, end) on pieces of [0, count) of `grain` items, and rethrows the first
// exception. Plain threads that end with the call, since an OpenMP pool would go on spinning beside
// the variant being timed.
void parallel_for(std::size_t count, std::size_t grain,
                  const std::function<void(std::size_t, std::size_t)>& work,
                  int threads = usable_cores());

}  // namespace gpulab
