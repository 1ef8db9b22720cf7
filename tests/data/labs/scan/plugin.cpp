// Each output depends on all the inputs before it, and the variant gets room to work in.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(scan, lab) {
  lab.function("void scan(const float* x, float* sums, float* totals, int n)");
  const auto n = lab.integer("n", 1'000'000, "elements").range(1, 1e8);
  const auto x = lab.input<float>("x", {n}).uniform(-1, 1);
  lab.scratch<float>("totals", {[=](const Case& c) { return c[n] / 256 + 1; }});
  lab.output<float>("sums", {n}).expect_whole([=](const Case& c, auto sums, auto allowed) {
    double sum = 0, magnitude = 0;
    for (std::size_t i = 0; i < sums.size(); ++i) {
      sums[i] = sum += c[x][i];
      allowed[i] = 16 * gpulab::float_rounding * (magnitude += std::abs(c[x][i]));
    }
  });
  lab.flops(n);
  lab.variant("serial", Backend::serial, "a running sum");
  lab.variant("cuda", Backend::cuda, "within blocks, then across them").device_buffers();
}
