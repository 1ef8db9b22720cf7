// Advance Conway's Game of Life by one generation on a board that wraps around.
#include "../inputs.cuh"

constexpr int kSide = 4096;
constexpr int kStrip = 16;

__device__ int next_cell(const uint8_t* board, int x, int y, int side) {
  int neighbours = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (dx == 0 && dy == 0) continue;
      neighbours += board[(y + dy + side) % side * side + (x + dx + side) % side];
    }
  }
  return neighbours == 3 || (neighbours == 2 && board[y * side + x]);
}

// Neighbouring threads take cells of the same column.
__global__ void life_by_columns(const uint8_t* board, uint8_t* next, int side) {
  int y = blockIdx.x * blockDim.x + threadIdx.x;
  int x = blockIdx.y * blockDim.y + threadIdx.y;
  next[y * side + x] = next_cell(board, x, y, side);
}

// Neighbouring threads take cells of the same row, in the largest blocks there are.
__global__ void life_by_rows(const uint8_t* board, uint8_t* next, int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  next[y * side + x] = next_cell(board, x, y, side);
}

__device__ int three_cells(const uint8_t* row, int x, int mask) {
  return row[(x - 1) & mask] + row[x] + row[(x + 1) & mask];
}

// Each thread slides down a strip, reusing row sums and wrapping with a mask.
__global__ void life_sliding(const uint8_t* __restrict__ board, uint8_t* __restrict__ next,
                             int side) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int top = blockIdx.y * kStrip, mask = side - 1;
  int above = three_cells(board + ((top - 1) & mask) * side, x, mask);
  int level = three_cells(board + top * side, x, mask);
  for (int y = top; y < top + kStrip; ++y) {
    int below = three_cells(board + ((y + 1) & mask) * side, x, mask);
    int alive = above + level + below;
    next[y * side + x] = alive == 3 || (alive == 4 && board[y * side + x]);
    above = level;
    level = below;
  }
}

int main() {
  Random random(108);
  std::vector<uint8_t> cells(kSide * kSide);
  for (uint8_t& cell : cells) cell = random.below(3) == 0;
  uint8_t* board = to_device(cells);
  uint8_t* next = device_zeros<uint8_t>(kSide * kSide);
  life_by_columns<<<dim3(kSide / 16, kSide / 16), dim3(16, 16)>>>(board, next, kSide);
  life_by_rows<<<dim3(kSide / 32, kSide / 32), dim3(32, 32)>>>(board, next, kSide);
  life_sliding<<<dim3(kSide / 128, kSide / kStrip), 128>>>(board, next, kSide);
  finish();
}
