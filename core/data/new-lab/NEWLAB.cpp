#include <gpulab/lab.hpp>

GPULAB_LAB(NEWLAB, lab) {
  lab.title("SAXPY");
  lab.function("void saxpy(float a, const float* x, float* y, int n)");
  const auto n = lab.integer("n", 1'000'000, "elements in each vector").range(1, 1e9);
  const auto a = lab.real("a", 2.5, "the factor");
  const auto x = lab.input<float>("x", {n}).uniform(-1, 1);
  const auto y = lab.in_out<float>("y", {n}).uniform(-1, 1);
  y.expect([=](const gpulab::Case& c, std::size_t i) {
    const double product = c[a] * c[x][i];
    return gpulab::Near{product + c[y][i],
                        4 * gpulab::float_rounding * (std::abs(product) + std::abs(c[y][i]))};
  });
  lab.flops([=](const gpulab::Case& c) { return 2 * c[n]; });
  lab.variant("serial", gpulab::Backend::serial, "one loop on one core");
  lab.variant("cuda", gpulab::Backend::cuda, "a thread for each element").device_buffers();
}
