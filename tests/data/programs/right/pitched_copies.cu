#include "../helpers.cuh"

__global__ void mark(char* image, size_t pitch) {
  ((int*)(image + threadIdx.y * pitch))[threadIdx.x] += threadIdx.y * 100;
}

int main() {
  char* image;
  size_t pitch;
  int* plain = counting<int>(35);
  cudaMallocPitch(&image, &pitch, 28, 5);
  SHOW(cudaMemcpy2D(image, pitch, plain, 28, 28, 5, cudaMemcpyDeviceToDevice));
  mark<<<1, dim3(7, 5)>>>(image, pitch);
  SHOW(cudaMemset2D(image, pitch, 0, 4, 5));
  SHOW(cudaMemcpy2D(plain, 28, image, pitch, 28, 5, cudaMemcpyDefault));
  SHOW(cudaMemcpy2D(plain, 8, image, pitch, 28, 5, cudaMemcpyDefault));
  SHOW(cudaMemset(plain + 33, 1, 8));
  print(plain, 35);
}
