// Vector add: the kernel is hundreds of times faster than the CPU, and the copies take it all back.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(vecadd, lab) {
  lab.title("Vector add");
  lab.order(1);
  lab.function("void vecadd(const double* x, const double* y, double* z, std::size_t n)");
  const auto n = lab.integer("n", 10'000'000, "elements in each vector");
  const auto block = lab.knob("block", 256, "threads in a block").range(1, 1024);

  const auto x = lab.input<double>("x", {n}).uniform(-1, 1);
  const auto y = lab.input<double>("y", {n}).uniform(-1, 1);
  lab.output<double>("z", {n}).expect(
      [=](const Case& c, std::size_t i) { return c[x][i] + c[y][i]; });
  lab.flops(n);

  lab.variant("serial", Backend::serial, "one loop on one core");
  lab.variant("openmp", Backend::openmp, "the loop shared among the cores");
  lab.variant("cuda", Backend::cuda, "allocate, copy, launch, copy back").reads(block);
  lab.variant("pinned", Backend::cuda, "the same from pinned memory")
      .source("cuda.cu")
      .pinned_buffers()
      .reads(block);
  lab.variant("streams", Backend::cuda, "copies in and out overlap").pinned_buffers().reads(block);
  lab.variant("staged", Backend::cuda, "from ordinary memory, through small pinned buffers")
      .builds_on("cuda")
      .reads(block);
  lab.variant("vectorized", Backend::cuda, "16 bytes in each load")
      .builds_on("cuda")
      .device_buffers()
      .reads(block);
  lab.variant("cub", Backend::cuda, "the library's transform, as the yardstick").device_buffers();
}
