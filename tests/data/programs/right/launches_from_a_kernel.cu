#include "../helpers.cuh"

struct Node {
  int value;
  Node* next;
};

__global__ void finish(int* a) { a[threadIdx.x] *= 3; }

__global__ void halve(int* a, int n, int depth) {
  if (n == 1) {
    Node* list = nullptr;
    for (int i = 0; i < depth; ++i) list = new Node{i, list};
    while (const Node* node = list) {
      a[0] += node->value;
      list = node->next;
      delete node;
    }
    return;
  }
  for (int i = 0; i < n; ++i) a[i] += n * i;
  cudaStream_t stream = nullptr;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  if (depth == 0) finish<<<1, n, 0, cudaStreamTailLaunch>>>(a);
  halve<<<1, 1, 0, stream>>>(a, n / 2, depth + 1);
  halve<<<1, 1>>>(a + n / 2, n - n / 2, depth + 1);
  cudaStreamDestroy(stream);
}

int main() {
  int* a = counting<int>(13);
  halve<<<1, 1>>>(a, 13, 0);
  print(a, 13);
}
