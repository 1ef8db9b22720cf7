// Add a constant: the simplest work there is, so that all the thought goes into splitting it among
// GPUs.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(addconst, lab) {
  lab.title("Add a constant on several GPUs");
  lab.order(11);
  lab.function("void addconst(int* a, std::size_t n, int b)");
  const auto n = lab.integer("n", 1 << 24, "elements in all");
  const auto b = lab.integer("b", 3, "the constant").range(-1e9, 1e9);
  const auto block = lab.knob("block", 128, "threads in a block").range(1, 1024);
  const auto threads =
      lab.knob("threads_per_gpu", 1, "host threads that drive each GPU").range(1, 64);

  const auto a = lab.in_out<int>("a", {n}).uniform(-1e6, 1e6);
  a.expect([=](const Case& c, std::size_t i) { return c[a][i] + c[b]; });
  lab.flops(n);

  lab.variant("serial", Backend::serial, "one loop on one core");
  lab.variant("openmp", Backend::openmp, "the loop shared among the cores");
  lab.variant("cuda", Backend::cuda, "one GPU").reads(block);
  lab.variant("multi_gpu", Backend::cuda, "a host thread and a slice for each GPU")
      .many_gpus()
      .reads(block)
      .reads(threads);
  lab.variant("pinned", Backend::cuda, "the same from pinned memory")
      .source("multi_gpu.cu")
      .many_gpus()
      .pinned_buffers()
      .reads(block)
      .reads(threads);
  lab.variant("pipelined", Backend::cuda, "copies in and out overlap")
      .many_gpus()
      .pinned_buffers()
      .reads(block)
      .reads(threads);
  lab.variant("vectorized", Backend::cuda, "four elements in each load")
      .builds_on("cuda")
      .device_buffers()
      .reads(block);
}
