// The work is cut into blocks that stay close while they are used again: a strip of b in the cache,
// and a block of c in registers. Before, every multiply-add loaded and stored an element of c.
#include <algorithm>
#include <cstddef>

using Size = std::ptrdiff_t;

constexpr Size rows = 4, columns = 8, depth = 1024;

// Sets or adds to a block of c, of which `height` rows and `width` columns exist.
static void multiply_block(const float* a, Size k, const float (*strip)[columns], Size steps,
                           float* c, Size n, Size height, Size width, bool adds) {
  float sums[rows][columns] = {};
  for (Size l = 0; l < steps; ++l) {
    for (Size i = 0; i < rows; ++i) {
      const float factor = a[std::min(i, height - 1) * k + l];
#pragma omp simd
      for (Size j = 0; j < columns; ++j) sums[i][j] += factor * strip[l][j];
    }
  }
  for (Size i = 0; i < height; ++i) {
    for (Size j = 0; j < width; ++j) c[i * n + j] = sums[i][j] + (adds ? c[i * n + j] : 0);
  }
}

void matmul(const float* a, const float* b, float* c, int m, int n, int k) {
#pragma omp parallel for schedule(dynamic)
  for (Size left = 0; left < n; left += columns) {
    const Size width = std::min(columns, n - left);
    float strip[depth][columns];
    for (Size from = 0; from < k; from += depth) {
      const Size steps = std::min(depth, k - from);
      for (Size l = 0; l < steps; ++l) {
        for (Size j = 0; j < columns; ++j)
          strip[l][j] = j < width ? b[(from + l) * n + left + j] : 0;
      }
      for (Size top = 0; top < m; top += rows) {
        multiply_block(a + top * k + from, k, strip, steps, c + top * n + left, n,
                       std::min(rows, m - top), width, from > 0);
      }
    }
  }
}
