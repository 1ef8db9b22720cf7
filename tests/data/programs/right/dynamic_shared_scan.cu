#include "../helpers.cuh"

template <class T>
__global__ void scan(T* a) {
  extern __shared__ __align__(8) unsigned char bytes[];
  T *from = reinterpret_cast<T*>(bytes), *to = from + blockDim.x;
  from[threadIdx.x] = a[threadIdx.x];
  for (unsigned step = 1; step < blockDim.x; step *= 2) {
    __syncthreads();
    to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= step ? from[threadIdx.x - step] : 0);
    T* other = from;
    from = to, to = other;
  }
  a[threadIdx.x] = from[threadIdx.x];
}

extern __shared__ int outside[];
__global__ void reverse(int* a) {
  outside[threadIdx.x] = a[threadIdx.x];
  __syncthreads();
  a[threadIdx.x] = outside[blockDim.x - 1 - threadIdx.x];
}

int main() {
  double* a = counting<double>(200);
  int* b = counting<int>(100);
  scan<<<1, 200, 400 * sizeof(double)>>>(a);
  scan<<<1, 100, 200 * sizeof(int)>>>(b);
  reverse<<<1, 100, 100 * sizeof(int)>>>(b);
  print(a, 200);
  print(b, 100);
}
