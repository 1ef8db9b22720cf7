// Follow random links from many starting nodes, adding up the weights on the way.
#include "../inputs.cuh"

constexpr int kNodes = 1 << 23;
constexpr int kWalkers = 1 << 15;
constexpr int kHops = 96;

struct __align__(8) Node {
  int next;
  float weight;
};

// Links and weights lie in separate arrays: two scattered loads for each hop.
__global__ void walk_two_arrays(const int* next, const float* weights, float* totals, int hops) {
  int walker = blockIdx.x * blockDim.x + threadIdx.x;
  int at = walker;
  float total = 0.0f;
  for (int hop = 0; hop < hops; ++hop) {
    total += weights[at];
    at = next[at];
  }
  totals[walker] = total;
}

// A link and its weight come in one load, but too few warps are there to hide its latency.
__global__ void walk_few_warps(const Node* __restrict__ nodes, float* __restrict__ totals,
                               int walkers, int hops) {
  int threads = gridDim.x * blockDim.x;
  for (int walker = blockIdx.x * blockDim.x + threadIdx.x; walker < walkers; walker += threads) {
    int at = walker;
    float total = 0.0f;
    for (int hop = 0; hop < hops; ++hop) {
      Node node = nodes[at];
      total += node.weight;
      at = node.next;
    }
    totals[walker] = total;
  }
}

int main() {
  Random random(29);
  std::vector<int> next = random.ints(kNodes, kNodes);
  std::vector<float> weights = random.floats(kNodes);
  std::vector<Node> nodes(kNodes);
  for (int i = 0; i < kNodes; ++i) nodes[i] = {next[i], weights[i]};
  float* totals = device_zeros<float>(kWalkers);
  walk_two_arrays<<<kWalkers / 128, 128>>>(to_device(next), to_device(weights), totals, kHops);
  walk_few_warps<<<64, kWarp>>>(to_device(nodes), totals, kWalkers, kHops);
  finish();
}
