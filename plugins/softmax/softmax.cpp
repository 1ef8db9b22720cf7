// Softmax: a formula that overflows as it is written, on numbers of only 16 bits.
#include <gpulab/cuda_types.h>

#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(softmax, lab) {
  lab.title("Softmax");
  lab.order(8);
  lab.function("void softmax(const __half* x, __half* y, int rows, int columns)");
  const auto rows = lab.integer("rows", 4096, "rows, each normalized by itself").range(1, 1 << 20);
  const auto columns = lab.integer("columns", 4096, "values in a row").range(1, 32768);
  const auto inputs =
      lab.choice("inputs", {"small", "large"}, "large: rows lie around -200 or 200");
  lab.require([=](const Case& c) { return c[rows] * c[columns] < 1LL << 31; },
              "an element's index must fit an int");

  const auto x =
      lab.input<__half>("x", {rows, columns}).fill([=](const Case& c, auto& random, std::size_t i) {
        const double centre = i / c[columns] % 2 == 0 ? -200 : 200;
        return random.uniform(-4, 4) + (c[inputs] == "large" ? centre : 0);
      });
  lab.output<__half>("y", {rows, columns})
      .expect_part([=](const Case& c, std::size_t begin, auto y, auto allowed) {
        const std::size_t length = c[columns];
        const auto in = c[x];
        // A few roundings to half, a sum in float, and half's smallest step.
        const double relative = 4 * gpulab::half_rounding + c[columns] * gpulab::float_rounding;
        double sum = 0;  // a double holds e^204, so this needs no maximum
        for (std::size_t i = 0; i < y.size(); ++i) {
          if (i == 0 || (begin + i) % length == 0) {
            sum = 0;
            for (const double value : in.subspan((begin + i) / length * length, length))
              sum += std::exp(value);
          }
          y[i] = std::exp(double{in[begin + i]}) / sum;
          allowed[i] = relative * y[i] + 0x1p-24;
        }
      });

  lab.variant("serial", Backend::serial, "three passes over each row");
  lab.variant("openmp", Backend::openmp, "the rows shared among the cores");
  lab.variant("naive", Backend::cuda, "a thread for each row").device_buffers();
  lab.variant("rows", Backend::cuda, "a block for each row").device_buffers();
  lab.variant("wide", Backend::cuda, "16 bytes in each load and store").device_buffers();
  lab.variant("one_pass", Backend::cuda, "the row stays in registers").device_buffers();
}
