// The emulator finds: unordered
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
  add_node(graph, {right}, c, b, left ? 5 : 0);
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, nullptr);
  print(c, 32);
}
