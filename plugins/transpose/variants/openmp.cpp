// Each core takes a band of rows.
#include <cstddef>

void transpose(const float* in, float* out, int rows, int columns) {
#pragma omp parallel for
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    for (std::ptrdiff_t column = 0; column < columns; ++column)
      out[column * rows + row] = in[row * columns + column];
  }
}
