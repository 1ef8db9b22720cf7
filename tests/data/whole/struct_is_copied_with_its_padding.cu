// passed: no-reference
struct Record {
  char tag;
  double value;
  short key;
};

__global__ void make(Record* record) {
  record->tag = 'a';
  record->value = 1;
  record->key = 2;
}

__global__ void copy(Record* records) { records[1] = records[0]; }

int main() {
  Record* records;
  cudaMalloc(&records, 2 * sizeof(Record));
  make<<<1, 1>>>(records);
  copy<<<1, 1>>>(records);
  cudaDeviceSynchronize();
}
