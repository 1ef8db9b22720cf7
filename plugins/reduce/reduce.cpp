// Reduction: many values become one, so threads must work together, and the order changes the sum.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(reduce, lab) {
  lab.title("Reduction");
  lab.order(4);
  const auto reduce = lab.function("float reduce(const float* x, std::size_t n)");
  const auto n = lab.integer("n", 1 << 24, "values to add").range(1, 0x1p31);

  // None is near zero, so a sum that lacks one is wrong by more than rounding.
  const auto x = lab.input<float>("x", {n}).fill([](const Case&, gpulab::Random& random, auto) {
    const double value = random.uniform(-0.5, 0.5);
    return value + std::copysign(0.5, value);
  });
  // One running sum is the least accurate order. It wanders about sqrt(n) from zero, and n
  // roundings of that size add up, as a random walk, to n roundings of 1.
  reduce.returns<float>("sum").expect([=](const Case& c, std::size_t) {
    double sum = 0;
    for (const float value : c[x]) sum += value;
    return gpulab::Near{sum, (5 * static_cast<double>(c[n]) + 64) * gpulab::float_rounding};
  });
  lab.flops(n);

  lab.variant("serial", Backend::serial, "one running sum");
  lab.variant("openmp", Backend::openmp, "a running sum on each core");
  lab.variant("divergent", Backend::cuda, "a tree in each block").device_buffers();
  lab.variant("tree", Backend::cuda, "its busy threads are neighbours").device_buffers();
  lab.variant("shuffle", Backend::cuda, "a warp adds in registers").device_buffers();
  lab.variant("coarse", Backend::cuda, "each thread first adds many").device_buffers();
  lab.variant("cub", Backend::cuda, "the library's sum, as the yardstick").device_buffers();
}
