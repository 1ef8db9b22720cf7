// Three passes over each row: for its maximum, for its sum, and for the quotients.
#include "row.hpp"

void softmax(const __half* x, __half* y, int rows, int columns) {
  for (int row = 0; row < rows; ++row)
    softmax_of_row(x + row * columns, y + row * columns, columns);
}
