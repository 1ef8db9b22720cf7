#include "../helpers.cuh"

__global__ void triple(int* a) { a[threadIdx.x] *= 3; }

int main() {
  cudaStream_t work, copies;
  cudaEvent_t done, untimed;
  cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
  cudaStreamCreate(&copies);
  cudaEventCreate(&done);
  cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming);
  int *a = counting<int>(64), *host;
  cudaMallocHost(&host, 256);
  cudaDeviceSynchronize();
  triple<<<1, 64, 0, work>>>(a);
  cudaEventRecord(done, work);
  cudaStreamWaitEvent(copies, done);
  cudaMemcpyAsync(host, a, 256, cudaMemcpyDeviceToHost, copies);
  cudaEventRecord(untimed, copies);
  while (cudaEventQuery(untimed) == cudaErrorNotReady) {
  }
  printf("%d\n", host[63]);
  float milliseconds;
  SHOW(cudaEventElapsedTime(&milliseconds, done, untimed));
  triple<<<1, 64, 0, copies>>>(a);
  triple<<<1, 64>>>(a);
  SHOW(cudaStreamSynchronize(nullptr));
  SHOW(cudaStreamQuery(copies));
  SHOW(cudaStreamDestroy(work));
  print(a, 64);
}
