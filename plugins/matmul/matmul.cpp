// Matrix product: enough arithmetic for each byte that the GPU wins, and sums whose order changes
// the last digits.
#include <cblas.h>

#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case, gpulab::Random;

namespace {

struct Factors {
  const float *a, *b;
  std::size_t n, k;
};

// A block of the product in double, and in `magnitudes` the same of |a| and |b|. Both have rows of
// `columns`.
void reference_block(const Factors& f, std::size_t row, std::size_t rows, std::size_t column,
                     std::size_t columns, double* sums, double* magnitudes) {
  const std::size_t panel = std::min<std::size_t>(f.k, 256);
  std::vector<double> a(rows * panel), b(panel * columns);
  std::vector<float> abs_a(a.size()), abs_b(b.size()), abs_sums(rows * columns);
  for (std::size_t from = 0; from < f.k; from += panel) {
    const std::size_t depth = std::min(panel, f.k - from);
    for (std::size_t i = 0; i < rows; ++i)
      std::copy_n(f.a + (row + i) * f.k + from, depth, &a[i * depth]);
    for (std::size_t l = 0; l < depth; ++l)
      std::copy_n(f.b + (from + l) * f.n + column, columns, &b[l * columns]);
    const auto magnitude = [](double value) { return static_cast<float>(std::abs(value)); };
    std::ranges::transform(a, abs_a.begin(), magnitude);
    std::ranges::transform(b, abs_b.begin(), magnitude);
    const auto m = static_cast<int>(rows), n = static_cast<int>(columns),
               k = static_cast<int>(depth);
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a.data(), k, b.data(), n, 1,
                sums, n);
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, abs_a.data(), k,
                abs_b.data(), n, 1, abs_sums.data(), n);
  }
  std::ranges::copy(abs_sums, magnitudes);
}

void reference(const Factors& f, std::size_t begin, std::span<double> sums,
               std::span<double> allowed) {
  for (std::size_t done = 0; done < sums.size();) {
    const std::size_t row = (begin + done) / f.n, column = (begin + done) % f.n,
                      left = sums.size() - done;
    const std::size_t columns = std::min(f.n - column, left),
                      rows = columns == f.n ? left / f.n : 1;
    reference_block(f, row, rows, column, columns, &sums[done], &allowed[done]);
    done += rows * columns;
  }
  // Roundings add up like a random walk. The first term covers any order of summing terms of both
  // signs, and is far below what TF32 loses. The second is for terms of one sign, whose partial
  // sums grow all the way. In a very long sum the small terms are then lost, all in one direction.
  const double root = std::sqrt(static_cast<double>(f.k));
  const double growth = std::max(3 * root, static_cast<double>(f.k) / 40);
  for (std::size_t i = 0; i < sums.size(); ++i) {
    allowed[i] = gpulab::float_rounding *
                 ((16 + std::min(root, 64.0)) * allowed[i] + growth * std::abs(sums[i]));
  }
}

}  // namespace

GPULAB_LAB(matmul, lab) {
  openblas_set_num_threads(1);  // gpulab calls the reference from all cores
  lab.title("Matrix product");
  lab.order(3);
  lab.function("void matmul(const float* a, const float* b, float* c, int m, int n, int k)");
  constexpr double longest = 1'000'000;
  const auto size = lab.integer("size", 1024, "sets m, n and k").range(1, longest);
  const auto m = lab.integer("m", size, "rows of a and c").range(1, longest);
  const auto n = lab.integer("n", size, "columns of b and c").range(1, longest);
  const auto k = lab.integer("k", size, "columns of a, rows of b").range(1, longest);
  const auto inputs =
      lab.choice("inputs", {"uniform", "large"}, "between -1 and 1, or positive and up to 214,748");

  const auto draw = [=](const Case& c, Random& random, std::size_t) {
    return c[inputs] == "large" ? 214'748 * random.uniform() * random.uniform()
                                : random.uniform(-1, 1);
  };
  const auto a = lab.input<float>("a", {m, k}).fill(draw);
  const auto b = lab.input<float>("b", {k, n}).fill(draw);
  lab.output<float>("c", {m, n})
      .expect_part([=](const Case& c, std::size_t begin, auto sums, auto allowed) {
        reference({c[a].data(), c[b].data(), static_cast<std::size_t>(c[n]),
                   static_cast<std::size_t>(c[k])},
                  begin, sums, allowed);
      });
  lab.flops([=](const Case& c) { return 2 * static_cast<double>(c[m] * c[n] * c[k]); });

  lab.variant("serial", Backend::serial, "three loops on one core");
  lab.variant("reordered", Backend::serial, "the loops swapped, so that memory is read in order");
  lab.variant("openmp", Backend::openmp, "the rows shared among the cores");
  lab.variant("blocked", Backend::openmp, "blocks that stay in the cache and in registers");
  lab.variant("simd", Backend::openmp, "the widest vectors that the CPU has").links("libhwy");
  lab.variant("openblas", Backend::openmp, "the CPU's yardstick").links("openblas");
  lab.variant("naive", Backend::cuda, "a thread for each element").device_buffers();
  lab.variant("tiled", Backend::cuda, "tiles of 16 in shared memory").device_buffers();
  lab.variant("registers", Backend::cuda, "8 by 8 elements in each thread's registers")
      .device_buffers();
  lab.variant("pipelined", Backend::cuda, "loads hidden behind arithmetic").device_buffers();
  lab.variant("warptiled", Backend::cuda, "a tile for each warp, read 16 bytes at a time")
      .device_buffers();
  lab.variant("tensor", Backend::cuda, "tensor cores, on floats split into two halves")
      .device_buffers()
      .needs_capability(8, 0)
      .tensor_cores(3);
  lab.variant("hopper", Backend::cuda, "tensor cores fed by Hopper's copy engine")
      .device_buffers()
      .only_capability(9, 0)
      .tensor_cores(3);
  lab.variant("cublas", Backend::cuda, "the GPU's yardstick, without tensor cores")
      .device_buffers()
      .links("cublas")
      .builds_on("warptiled");
}
