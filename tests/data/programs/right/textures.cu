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

__global__ void look_up(cudaTextureObject_t texture, float scale, float* out) {
  const int i = threadIdx.x;
  out[i] = tex2D<float>(texture, (i * 0.375F - 4) * scale, (i % 7 * 1.75F - 1.25F) * scale);
}

__global__ void fetch(cudaTextureObject_t texture, float* out) {
  const float4 texel = tex1Dfetch<float4>(texture, threadIdx.x - 2);
  out[threadIdx.x] = rintf(255 * texel.x) + 1000 * rintf(255 * texel.w);
}

__global__ void look_in_volume(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex3D<float>(texture, threadIdx.x * 0.25F, 1.5F, threadIdx.x % 3 + 0.25F);
}

__global__ void negate(cudaSurfaceObject_t surface, float* out) {
  out[threadIdx.x] = surf2Dread<float>(surface, 4 * threadIdx.x, 2, cudaBoundaryModeZero);
  surf2Dwrite(-out[threadIdx.x], surface, 4 * threadIdx.x, 2, cudaBoundaryModeZero);
}

int main() {
  float* out = counting<float>(64);
  const cudaResourceDesc array = array_of(8, 8);
  cudaTextureObject_t texture = 0;
  cudaSurfaceObject_t surface = 0;
  cudaCreateSurfaceObject(&surface, &array);
  negate<<<1, 12>>>(surface, out);
  print(out, 12);
  for (int choice = 0; choice < 16; ++choice) {
    cudaTextureDesc sampling = {};
    sampling.addressMode[0] = sampling.addressMode[1] = cudaTextureAddressMode(choice % 4);
    sampling.filterMode = cudaTextureFilterMode(choice / 4 % 2);
    sampling.normalizedCoords = choice / 8;
    cudaCreateTextureObject(&texture, &array, &sampling, nullptr);
    look_up<<<1, 64>>>(texture, choice < 8 ? 1 : 0.125F, out);
    print(out, 64);
    cudaDestroyTextureObject(texture);
  }

  cudaResourceDesc linear = {cudaResourceTypeLinear};
  linear.res.linear = {counting<unsigned char>(64), cudaCreateChannelDesc<uchar4>(), 64};
  cudaTextureDesc sampling = {};
  sampling.readMode = cudaReadModeNormalizedFloat;
  cudaCreateTextureObject(&texture, &linear, &sampling, nullptr);
  fetch<<<1, 20>>>(texture, out);
  print(out, 20);

  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc volume = {};
  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(4, 3, 2);
  cudaMalloc3DArray(&volume.res.array.array, &format, copy.extent);
  copy.srcPtr = make_cudaPitchedPtr(counting<float>(24), 16, 4, 3);
  copy.dstArray = volume.res.array.array;
  copy.kind = cudaMemcpyDeviceToDevice;
  SHOW(cudaMemcpy3D(&copy));
  sampling = {};
  sampling.filterMode = cudaFilterModeLinear;
  cudaCreateTextureObject(&texture, &volume, &sampling, nullptr);
  look_in_volume<<<1, 20>>>(texture, out);
  print(out, 20);
}
