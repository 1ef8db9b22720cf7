// Turn an image of interleaved red, green and blue bytes into a gray one.
#include "../inputs.cuh"

constexpr int kWidth = 6000;
constexpr int kHeight = 4000;
constexpr int kPixels = kWidth * kHeight;

__device__ unsigned luminance(unsigned red, unsigned green, unsigned blue) {
  return (77 * red + 150 * green + 29 * blue) >> 8;
}

// One thread walks along each row, so neighbouring threads are a row apart.
__global__ void gray_row_per_thread(const uint8_t* rgb, uint8_t* gray, int width, int height) {
  int y = blockIdx.x * blockDim.x + threadIdx.x;
  if (y >= height) return;
  for (int x = 0; x < width; ++x) {
    int i = y * width + x;
    gray[i] = luminance(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
  }
}

// One thread for each pixel, in square blocks.
__global__ void gray_pixel_per_thread(const uint8_t* rgb, uint8_t* gray, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= width || y >= height) return;
  int i = y * width + x;
  gray[i] = luminance(rgb[3 * i], rgb[3 * i + 1], rgb[3 * i + 2]);
}

// Each thread reads four pixels as three words, and writes one word.
__global__ void gray_four_pixels(const uchar4* __restrict__ rgb, uchar4* __restrict__ gray, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= n) return;
  uchar4 a = rgb[3 * i], b = rgb[3 * i + 1], c = rgb[3 * i + 2];
  gray[i] = make_uchar4(luminance(a.x, a.y, a.z), luminance(a.w, b.x, b.y),
                        luminance(b.z, b.w, c.x), luminance(c.y, c.z, c.w));
}

int main() {
  Random random(102);
  std::vector<uint32_t> words(kPixels / 4 * 3);
  for (uint32_t& word : words) word = random.bits();
  uint8_t* rgb = reinterpret_cast<uint8_t*>(to_device(words));
  uint8_t* gray = device_zeros<uint8_t>(kPixels);
  gray_row_per_thread<<<blocks_for(kHeight, 32), 32>>>(rgb, gray, kWidth, kHeight);
  dim3 grid(blocks_for(kWidth, 16), blocks_for(kHeight, 16));
  gray_pixel_per_thread<<<grid, dim3(16, 16)>>>(rgb, gray, kWidth, kHeight);
  gray_four_pixels<<<blocks_for(kPixels / 4, 256), 256>>>(
      reinterpret_cast<uchar4*>(rgb), reinterpret_cast<uchar4*>(gray), kPixels / 4);
  finish();
}
