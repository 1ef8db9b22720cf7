/* That lab's variant as a binary of release 1.1, as a students' bundle holds it. */
#include "abi.h"

void gpulab_entry(const gpulab_host* host, const gpulab_argument* arguments) {
  const double* x = arguments[0].pointer;
  double* y = arguments[1].pointer;
  for (int64_t i = 0; i < arguments[2].integer; ++i) y[i] = host->param("factor")->real * x[i];
  host->note("built_for", "release one");
}
