// Softmax: a formula that overflows as it is written, on numbers of only 16 bits.
#include <gpulab/cuda_types.h>

#include <array>
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(softmax, lab) {
  lab.title("Softmax");
  lab.order(8);
  lab.function("void softmax(const __half* x, __half* y, int rows, int columns)");
  const auto rows = lab.integer("rows", 4096, "rows, each normalized by itself").range(1, 1 << 20);
  const auto columns = lab.integer("columns", 4096, "values in a row").range(1, 32768);
  const auto inputs = lab.choice("inputs", {"small", "large"}, "large: far from 0, or far apart");
  lab.require([=](const Case& c) { return c[rows] * c[columns] < 0x1p31; }, "indices are ints");

  // Of large rows, some have one value far above the rest, so only their true maximum will do.
  const auto score = [=](const Case& c, gpulab::Random& random, std::int64_t i) {
    const auto row = i / c[columns], peak = c[columns] - 1 - row / 4 * 131 % c[columns];
    const std::array centres{-200, i % c[columns] == peak ? 150 : 0, 200, -20000};
    return random.uniform(-4, 4) + (c[inputs] == "large" ? centres[row % 4] : 0);
  };
  const auto x = lab.input<__half>("x", {rows, columns}).fill(score);
  const auto right = [=](const Case& c, std::size_t begin, auto y, auto allowed) {
    // A few roundings to half, a sum in float, and half's smallest step.
    const double relative = 4 * gpulab::half_rounding + c[columns] * gpulab::float_rounding;
    for (std::size_t i = 0; i < y.size();) {
      const auto row = c[x].subspan((begin + i) / c[columns] * c[columns], c[columns]);
      double largest = std::ranges::max(row, std::less<float>()), sum = 0;
      for (const double value : row) sum += std::exp(value - largest);
      for (auto j = (begin + i) % row.size(); j < row.size() && i < y.size(); ++j, ++i) {
        y[i] = std::exp(row[j] - largest) / sum;
        allowed[i] = relative * y[i] + 0x1p-24;
      }
    }
  };
  lab.output<__half>("y", {rows, columns}).expect_part(right);

  lab.variant("serial", Backend::serial, "three passes over each row");
  lab.variant("openmp", Backend::openmp, "the rows shared among the cores");
  lab.variant("naive", Backend::cuda, "a thread for each row").device_buffers();
  lab.variant("rows", Backend::cuda, "a block for each row").device_buffers();
  lab.variant("wide", Backend::cuda, "16 bytes in each load and store").device_buffers();
  lab.variant("one_pass", Backend::cuda, "the row stays in registers").device_buffers();
}
