// passed
__global__ void add(const double* x, const double* y, double* z, size_t n) {
  size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
  if (i < n) z[i] = x[i] + y[i];
}

// A stream for each stage, joined by events.
void vecadd(const double* x, const double* y, double* z, size_t n) {
  cudaStream_t in, work, out;
  cudaEvent_t event;
  double* d;
  cudaStreamCreateWithFlags(&in, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&out, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaMalloc(&d, 3 * n * sizeof(double));
  for (size_t at = 0, chunk = n / 5 + 1; at < n; at += chunk) {
    const size_t count = min(chunk, n - at), bytes = count * sizeof(double);
    cudaMemcpyAsync(d + at, x + at, bytes, cudaMemcpyHostToDevice, in);
    cudaMemcpyAsync(d + n + at, y + at, bytes, cudaMemcpyHostToDevice, in);
    cudaEventRecord(event, in), cudaStreamWaitEvent(work, event, 0);
    add<<<(count + 63) / 64, 64, 0, work>>>(d + at, d + n + at, d + 2 * n + at, count);
    cudaEventRecord(event, work), cudaStreamWaitEvent(out, event, 0);
    cudaMemcpyAsync(z + at, d + 2 * n + at, bytes, cudaMemcpyDeviceToHost, out);
  }
  cudaStreamSynchronize(out);
  cudaStreamDestroy(in), cudaStreamDestroy(work), cudaStreamDestroy(out), cudaEventDestroy(event),
      cudaFree(d);
}
