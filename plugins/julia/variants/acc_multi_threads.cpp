// The host threads of acc_multi.cpp. GCC cannot compile OpenMP and offloaded OpenACC in one file.
#include <functional>

void on_threads(int count, const std::function<void(int)>& work) {
#pragma omp parallel for num_threads(count)
  for (int thread = 0; thread < count; ++thread) work(thread);
}
