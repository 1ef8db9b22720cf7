// The emulator finds: out-of-bounds
#include "../helpers.cuh"

cudaResourceDesc array_of(int width, int height) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  cudaMallocArray(&resource.res.array.array, &format, width, height, cudaArraySurfaceLoadStore);
  const size_t row = width * sizeof(float);
  cudaMemcpy2DToArray(resource.res.array.array, 0, 0, counting<float>(width * height), row, row,
                      height, cudaMemcpyDeviceToDevice);
  return resource;
}

__global__ void clear(cudaSurfaceObject_t surface) {
  surf2Dwrite(0.0F, surface, 4 * threadIdx.x, 0);
}

int main() {
  const cudaResourceDesc array = array_of(8, 8);
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &array);
  clear<<<1, 9>>>(surface);
  SHOW(cudaDeviceSynchronize());
}
