// finds: data-race
// name first in `firstprivate`
int main() {
  int values[64], first;
#pragma omp parallel
#pragma omp single
  for (first = 0; first < 32; first += 8) {
#pragma omp task
    values[first] = 1;
  }
}
