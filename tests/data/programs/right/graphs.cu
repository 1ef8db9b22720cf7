#include "../helpers.cuh"

__global__ void add(int* to, const int* from, int times) {
  to[threadIdx.x] += times * from[threadIdx.x];
}

cudaGraphNode_t add_node(cudaGraph_t graph, std::vector<cudaGraphNode_t> after, int* to, int* from,
                         int times) {
  void* arguments[] = {&to, &from, &times};
  const cudaKernelNodeParams parameters = {(void*)add, 1, 32, 0, arguments, nullptr};
  cudaGraphNode_t node = nullptr;
  cudaGraphAddKernelNode(&node, graph, after.data(), after.size(), &parameters);
  return node;
}

int main() {
  int *a = counting<int>(32), *b = counting<int>(32), *c = counting<int>(32);
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  cudaGraphCreate(&graph, 0);
  cudaGraphNode_t left = add_node(graph, {}, b, a, 2), right = add_node(graph, {}, c, a, 3);
  add_node(graph, {left, right}, c, b, 5);
  cudaGraphInstantiate(&executable, graph);
  for (int round = 0; round < 2; ++round) cudaGraphLaunch(executable, nullptr);
  print(c, 32);

  cudaStream_t stream = nullptr, side = nullptr;
  cudaEvent_t fork = nullptr, join = nullptr;
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaEventCreate(&fork);
  cudaEventCreate(&join);
  int calls = 0;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaMemcpyAsync(b, c, 32 * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  cudaEventRecord(fork, stream);
  cudaStreamWaitEvent(side, fork);
  add<<<1, 32, 0, side>>>(a, b, 1);
  cudaMemsetAsync(c, 0, 8 * sizeof(int), stream);
  cudaEventRecord(join, side);
  cudaStreamWaitEvent(stream, join);
  add<<<1, 32, 0, stream>>>(c, a, 2);
  cudaLaunchHostFunc(stream, [](void* count) { ++*static_cast<int*>(count); }, &calls);
  SHOW(cudaStreamEndCapture(stream, &graph));
  size_t nodes = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  print(c, 32);
  cudaGraphInstantiate(&executable, graph);
  for (int round = 0; round < 3; ++round) cudaGraphLaunch(executable, stream);
  print(c, 32);
  printf("%zu nodes, %d calls\n", nodes, calls);

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  SHOW(cudaStreamSynchronize(stream));
  SHOW(cudaStreamEndCapture(stream, &graph));
}
