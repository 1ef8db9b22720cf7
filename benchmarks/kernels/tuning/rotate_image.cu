// Turn an RGBA image a quarter turn clockwise.
#include "../inputs.cuh"

constexpr int kWidth = 4800;
constexpr int kHeight = 3200;
constexpr int kTile = 32;

// Copies a pixel byte by byte, reading down the columns of the input.
__global__ void rotate_bytes(const unsigned char* in, unsigned char* out, int width, int height) {
  int out_x = blockIdx.x * blockDim.x + threadIdx.x;
  int out_y = blockIdx.y * blockDim.y + threadIdx.y;
  if (out_x >= height || out_y >= width) return;
  int from = (height - 1 - out_x) * width + out_y;
  int to = out_y * height + out_x;
  for (int channel = 0; channel < 4; ++channel) out[4 * to + channel] = in[4 * from + channel];
}

// Passes whole pixels through a shared tile, whose columns are read with bank conflicts.
__global__ void rotate_tiled(const uchar4* in, uchar4* out, int width, int height) {
  __shared__ uchar4 tile[kTile][kTile];
  int left = blockIdx.x * kTile;
  int top = blockIdx.y * kTile;
  int x = threadIdx.x;
  for (int y = threadIdx.y; y < kTile; y += blockDim.y)
    tile[y][x] = in[(top + y) * width + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < kTile; y += blockDim.y) {
    out[(left + y) * height + height - kTile - top + x] = tile[kTile - 1 - x][y];
  }
}

// Permutes each row of the tile by an exclusive or, so that a column meets every bank.
__global__ void rotate_swizzled(const uchar4* __restrict__ in, uchar4* __restrict__ out, int width,
                                int height) {
  __shared__ uchar4 tile[kTile][kTile];
  int left = blockIdx.x * kTile;
  int top = blockIdx.y * kTile;
  int x = threadIdx.x;
  for (int y = threadIdx.y; y < kTile; y += blockDim.y) {
    tile[y][x ^ y] = in[(top + y) * width + left + x];
  }
  __syncthreads();
  int row = kTile - 1 - x;
  for (int y = threadIdx.y; y < kTile; y += blockDim.y) {
    out[(left + y) * height + height - kTile - top + x] = tile[row][y ^ row];
  }
}

int main() {
  Random random(22);
  std::vector<uint32_t> pixels(kWidth * kHeight);
  for (uint32_t& pixel : pixels) pixel = random.bits();
  uchar4* in = reinterpret_cast<uchar4*>(to_device(pixels));
  uchar4* out = device_zeros<uchar4>(kWidth * kHeight);
  dim3 tiles(kWidth / kTile, kHeight / kTile);
  rotate_bytes<<<dim3(kHeight / 16, kWidth / 16), dim3(16, 16)>>>(
      reinterpret_cast<unsigned char*>(in), reinterpret_cast<unsigned char*>(out), kWidth, kHeight);
  rotate_tiled<<<tiles, dim3(kTile, 4)>>>(in, out, kWidth, kHeight);
  rotate_swizzled<<<tiles, dim3(kTile, 4)>>>(in, out, kWidth, kHeight);
  finish();
}
