#include <cstdio>

struct Counter {
  void set() {
#pragma omp target
    value = 5;
  }

  int padding = 0, value = 0;
};

int main() {
  int shared = 0, mapped = 0, by_default = 0, reduced = 0, temporary = 7, steps = 3;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task
    shared = 1;
  }
#pragma omp target map(from : mapped)
  {
    temporary = 2;
    mapped = temporary;
    while (steps > 0) --steps;
  }
#pragma omp target defaultmap(tofrom : scalar)
  by_default = 3;
#pragma omp target teams distribute parallel for reduction(+ : reduced)
  for (int i = 0; i < 4; ++i) reduced += 1;
  Counter counter;
  counter.set();
  const bool came_back = shared + mapped + by_default + reduced + counter.value == 15;
  std::puts(came_back && temporary == 7 && steps == 3 ? "ok" : "wrong");
}
