// Reads run along a row, and so every write lands in another cache line.
#include <cstddef>

void transpose(const float* in, float* out, int rows, int columns) {
  for (std::ptrdiff_t row = 0; row < rows; ++row) {
    for (std::ptrdiff_t column = 0; column < columns; ++column)
      out[column * rows + row] = in[row * columns + column];
  }
}
