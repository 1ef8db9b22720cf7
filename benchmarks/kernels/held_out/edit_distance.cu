// Find the edit distance between one query and each of many words of the same length.
#include "../inputs.cuh"

constexpr int kWords = 1 << 17;
constexpr int kLetters = kWarp;
constexpr int kBlock = 128;

// Fills the table row by row, keeping one row whose cells are a stride apart.
__device__ int distance_by_rows(const char* word, const char* query, int length, int* row,
                                int stride) {
  for (int j = 0; j < length; ++j) row[j * stride] = j + 1;
  for (int i = 0; i < length; ++i) {
    char letter = word[i];
    int diagonal = i, left = i + 1;
    for (int j = 0; j < length; ++j) {
      int up = row[j * stride];
      left = min(min(up, left) + 1, diagonal + (letter != query[j]));
      row[j * stride] = left;
      diagonal = up;
    }
  }
  return row[(length - 1) * stride];
}

// Each thread keeps its row in one piece of shared memory, so a warp's lanes share a bank.
__global__ void edit_rows_apart(const char* words, const char* query, int length, int* distances) {
  __shared__ int rows[kBlock][kLetters];
  int w = blockIdx.x * blockDim.x + threadIdx.x;
  distances[w] = distance_by_rows(words + w * length, query, length, rows[threadIdx.x], 1);
}

// The rows are interleaved, so each lane has a bank to itself.
__global__ void edit_rows_interleaved(const char* words, const char* query, int length,
                                      int* distances) {
  __shared__ int rows[kLetters * kBlock];
  int w = blockIdx.x * blockDim.x + threadIdx.x;
  distances[w] = distance_by_rows(words + w * length, query, length, rows + threadIdx.x, kBlock);
}

// A warp sweeps the anti-diagonals of one table, passing cells along with shuffles.
__global__ void edit_wavefront(const char* words, const char* query, int* distances) {
  int w = (blockIdx.x * blockDim.x + threadIdx.x) / kWarp;
  int lane = threadIdx.x % kWarp;
  char letter = query[lane];
  int cell = lane + 1, diagonal = lane;
  for (int step = 0; step < 2 * kLetters - 1; ++step) {
    int left = __shfl_up_sync(kAllLanes, cell, 1);
    int i = step - lane;
    if (lane == 0) left = i + 1;
    if (i >= 0 && i < kLetters) {
      cell = min(min(cell, left) + 1, diagonal + (words[w * kLetters + i] != letter));
      diagonal = left;
    }
  }
  if (lane == kWarp - 1) distances[w] = cell;
}

std::vector<char> random_letters(Random& random, int count) {
  std::vector<char> letters(count);
  for (char& letter : letters) letter = 'a' + random.below(8);
  return letters;
}

int main() {
  Random random(113);
  char* words = to_device(random_letters(random, kWords * kLetters));
  char* query = to_device(random_letters(random, kLetters));
  int* distances = device_zeros<int>(kWords);
  edit_rows_apart<<<kWords / kBlock, kBlock>>>(words, query, kLetters, distances);
  edit_rows_interleaved<<<kWords / kBlock, kBlock>>>(words, query, kLetters, distances);
  edit_wavefront<<<kWords * kWarp / kBlock, kBlock>>>(words, query, distances);
  finish();
}
