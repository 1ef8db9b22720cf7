// passed: no-reference
struct Hit {
  int id;
  double time;
};

__global__ void record(Hit* hits) {
  hits[threadIdx.x].id = threadIdx.x;
  hits[threadIdx.x].time = 1;
}

int main() {
  Hit *hits, on_host[64];
  cudaMalloc(&hits, sizeof on_host);
  record<<<1, 64>>>(hits);
  cudaMemcpy(on_host, hits, sizeof on_host, cudaMemcpyDeviceToHost);
  cudaMemcpy(on_host, hits, sizeof(Hit), cudaMemcpyDeviceToHost);
}
