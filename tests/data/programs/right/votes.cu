#include "../helpers.cuh"

__global__ void vote(unsigned* a) {
  const unsigned t = threadIdx.x, odd = __ballot_sync(~0U, t % 2);
  unsigned sum = odd % 1000 + __any_sync(~0U, t == 40) + 2 * __all_sync(~0U, t < 40) +
                 __match_any_sync(~0U, t / 4) % 999;
  if (t % 2) sum += __popc(__ballot_sync(odd, t > 10));
  a[t] = sum + __syncthreads_count(t % 3 == 0) + 100 * __syncthreads_and(t < 63) +
         1000 * __syncthreads_or(t == 63);
}

int main() {
  unsigned* a = counting<unsigned>(64);
  vote<<<1, 64>>>(a);
  print(a, 64);
}
