// Jacobi's method: many short steps on one grid, so all depends on leaving that on the GPU.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

// Returns the last step's largest change.
static double relax(std::span<double> grid, std::size_t n, std::int64_t steps) {
  std::vector<double> old(grid.begin(), grid.end()), next = old;
  for (; steps > 0; --steps, old.swap(next)) {
    for (std::size_t i = n + 1; i + n < n * n; i += n) {
      for (std::size_t at = i; at < i + n - 2; ++at)
        next[at] = 0.25 * (old[at - n] + old[at + n] + old[at - 1] + old[at + 1]);
    }
  }
  double change = 0;
  for (std::size_t i = 0; i < n * n; ++i) change = std::max(change, std::abs(old[i] - next[i]));
  std::ranges::copy(old, grid.begin());
  return change;
}

GPULAB_LAB(jacobi, lab) {
  lab.title("Jacobi's method");
  lab.order(10);
  const auto jacobi = lab.function("double jacobi(double* grid, int n, int steps)");
  const auto n = lab.integer("n", 1024, "the grid's side, with its edges").range(1, 32768);
  const auto steps = lab.integer("steps", 50, "steps").range(1, 1e6);

  // A mean never makes an earlier error larger, so each step adds only its own roundings.
  const auto error = [=](const Case& c) { return 8 * c[steps] * gpulab::double_rounding; };
  const auto grid = lab.in_out<double>("grid", {n, n}).uniform(0, 1);
  grid.expect_whole([=](const Case& c, auto expected, auto allowed) {
    std::ranges::copy(c[grid], expected.begin());
    relax(expected, c[n], c[steps]);
    std::ranges::fill(allowed, error(c));
  });
  jacobi.returns<double>("change").expect([=](const Case& c, std::size_t) {
    std::vector<double> copy(c[grid].begin(), c[grid].end());
    return gpulab::Near{relax(copy, c[n], c[steps]), 2 * error(c)};
  });
  lab.flops([=](const Case& c) { return 4 * c[n] * c[n] * c[steps]; });
  lab.bytes([=](const Case& c) { return 16 * c[n] * c[n] * c[steps]; });

  lab.variant("serial", Backend::serial, "three loops on one core");
  lab.variant("openmp", Backend::openmp, "each step's rows shared among the cores");
  lab.variant("copies", Backend::openacc, "each step on the GPU, with its copies");
  lab.variant("openacc", Backend::openacc, "a data region keeps the grid there");
  lab.variant("last_change", Backend::openacc, "only the last step has a reduction");
  lab.variant("cuda", Backend::cuda, "the same in CUDA, as the yardstick");
}
