// Histogram: the data decides which threads collide, so one kernel has two very different speeds.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(histogram, lab) {
  lab.title("Histogram");
  lab.order(6);
  lab.function("void histogram(const unsigned char* x, unsigned* bins, std::size_t n)");
  const auto n = lab.integer("n", 1 << 26, "bytes to count").range(1, 4e9);
  const auto inputs = lab.choice("inputs", {"uniform", "skewed"},
                                 "skewed: nine bytes in ten are 255, as in a white page");

  const auto x =
      lab.input<unsigned char>("x", {n}).fill([=](const Case& c, gpulab::Random& random, auto) {
        const std::uint64_t bits = random.bits();
        const bool is_white = c[inputs] == "skewed" && (bits >> 8) % 10 > 0;
        return is_white ? 255 : bits & 255;
      });
  lab.zeroed_output<unsigned>("bins", {256}).expect_whole([=](const Case& c, auto bins, auto) {
    for (const unsigned char value : c[x]) ++bins[value];
  });

  lab.variant("serial", Backend::serial, "one loop on one core");
  lab.variant("openmp", Backend::openmp, "each core has bins of its own");
  lab.variant("atomic", Backend::cuda, "an atomic on global memory for each byte").device_buffers();
  lab.variant("shared", Backend::cuda, "each block has bins of its own").device_buffers();
  lab.variant("wide", Backend::cuda, "16 bytes in each load").device_buffers();
  lab.variant("cub", Backend::cuda, "the library's, as the yardstick").device_buffers();
}
