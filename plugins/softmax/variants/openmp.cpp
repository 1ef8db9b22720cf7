// No row needs another, so each core takes some.
#include "row.hpp"

void softmax(const __half* x, __half* y, int rows, int columns) {
#pragma omp parallel for
  for (int row = 0; row < rows; ++row)
    softmax_of_row(x + row * columns, y + row * columns, columns);
}
