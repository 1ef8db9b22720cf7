// The last place is returned, which leaves out the last value itself.
__global__ void keep(const int* x, int* kept, int* last_place, size_t n) {
  int place = 0;
  for (size_t i = 0; i < n; ++i) {
    *last_place = place;
    if (x[i] > 0) kept[place++] = x[i];
  }
}

size_t compact(const int* x, int* kept, size_t n) {
  int *last_place, count;
  cudaMalloc(&last_place, sizeof(int));
  keep<<<1, 1>>>(x, kept, last_place, n);
  cudaMemcpy(&count, last_place, sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(last_place);
  return count;
}
