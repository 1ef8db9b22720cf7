// Transpose: no arithmetic at all, so its speed is set by how it touches memory and nothing else.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(transpose, lab) {
  lab.title("Transpose");
  lab.order(2);
  lab.function("void transpose(const float* in, float* out, int rows, int columns)");
  const auto size = lab.integer("size", 4096, "the side of a square matrix").range(1, 32768);
  const auto rows = lab.integer("rows", size, "rows of in").range(1, 32768);
  const auto columns = lab.integer("columns", size, "columns of in").range(1, 32768);

  const auto in = lab.input<float>("in", {rows, columns}).uniform(-1, 1);
  lab.output<float>("out", {columns, rows}).expect([=](const Case& c, std::size_t i) {
    return c[in][i % c[rows] * c[columns] + i / c[rows]];
  });

  lab.variant("serial", Backend::serial, "two loops on one core");
  lab.variant("openmp", Backend::openmp, "the rows shared among the cores");
  lab.variant("naive", Backend::cuda, "a thread for each element").device_buffers();
  lab.variant("tiled", Backend::cuda, "turned in shared memory, so stores coalesce too")
      .device_buffers();
  lab.variant("padded", Backend::cuda, "one more column, and no bank conflicts").device_buffers();
  lab.variant("wide", Backend::cuda, "larger tiles keep more loads in flight").device_buffers();
}
