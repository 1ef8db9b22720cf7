// An output that starts as zeros, and that many threads add to.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(histogram, lab) {
  lab.function("void histogram(const unsigned char* values, unsigned* counts, int n)");
  const auto n = lab.integer("n", 1'000'000, "values").range(1, 1e9);
  const auto values = lab.input<unsigned char>("values", {n}).uniform(0, 255);
  lab.zeroed_output<unsigned>("counts", {256}).expect_whole([=](const Case& c, auto counts, auto) {
    for (const unsigned char value : c[values]) ++counts[value];
  });
  lab.variant("serial", Backend::serial, "one loop");
  lab.variant("cuda", Backend::cuda, "a histogram for each block, in shared memory")
      .device_buffers();
}
