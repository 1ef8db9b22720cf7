// Count the places where a short motif occurs in a DNA sequence.
#include "../inputs.cuh"

constexpr int kBases = 1 << 24;
constexpr int kMotif = 8;
constexpr int kBlock = 512;
constexpr int kChunk = 128;

__constant__ char constant_motif[kMotif];

// One thread for each place, which stops at the first mismatch.
__global__ void motif_early_exit(const char* text, int n, const char* motif, int length,
                                 int* count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i + length > n) return;
  int matched = 0;
  while (matched < length && text[i + matched] == motif[matched]) ++matched;
  if (matched == length) atomicAdd(count, 1);
}

// The text is staged in shared memory and compared in full with a motif in constant memory.
__global__ void motif_shared_text(const char* text, int n, int* count) {
  __shared__ char window[kBlock + kMotif - 1];
  int first = blockIdx.x * kBlock;
  for (int t = threadIdx.x; t < kBlock + kMotif - 1; t += kBlock) {
    window[t] = first + t < n ? text[first + t] : 0;
  }
  __syncthreads();
  bool same = true;
  for (int k = 0; k < kMotif; ++k) same &= window[threadIdx.x + k] == constant_motif[k];
  int found = __syncthreads_count(same);
  if (threadIdx.x == 0 && found > 0) atomicAdd(count, found);
}

// Each thread rolls a 64-bit window of eight bases along its own chunk of the text.
__global__ void motif_rolling(const char* text, int n, uint64_t packed_motif, int* count) {
  int first = (blockIdx.x * blockDim.x + threadIdx.x) * kChunk;
  int end = min(first + kChunk + kMotif - 1, n);
  uint64_t window = 0;
  int found = 0;
  for (int i = first; i < end; ++i) {
    window = window << 8 | text[i];
    found += window == packed_motif;
  }
  if (found > 0) atomicAdd(count, found);
}

int main() {
  Random random(110);
  std::vector<char> bases(kBases);
  for (char& base : bases) base = "ACGT"[random.below(4)];
  std::vector<char> letters = {'G', 'A', 'T', 'T', 'A', 'C', 'A', 'G'};
  uint64_t packed = 0;
  for (char letter : letters) packed = packed << 8 | letter;
  char* text = to_device(bases);
  char* motif = to_device(letters);
  check(cudaMemcpyToSymbol(constant_motif, letters.data(), kMotif));
  motif_early_exit<<<blocks_for(kBases, 256), 256>>>(text, kBases, motif, kMotif,
                                                     device_zeros<int>(1));
  motif_shared_text<<<blocks_for(kBases, kBlock), kBlock>>>(text, kBases, device_zeros<int>(1));
  motif_rolling<<<blocks_for(kBases / kChunk, 128), 128>>>(text, kBases, packed,
                                                           device_zeros<int>(1));
  finish();
}
