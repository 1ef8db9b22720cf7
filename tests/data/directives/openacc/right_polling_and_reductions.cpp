#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  constexpr int count = 8;
  float pair[2] = {1, 2};  // as large as a pointer
  int a[count], product = 2, wrongly_named = 5;
  double largest = -1;
#pragma acc parallel loop copyout(a) async(1)
  for (int i = 0; i < count; ++i) a[i] = i + static_cast<int>(pair[i % 2]);
  while (acc_async_test(1) == 0) continue;
#pragma acc parallel loop reduction(* : product) reduction(max : largest)
  for (int i = 0; i < 3; ++i) {
    product *= a[i];
    if (a[i] > largest) largest = a[i];
  }
  // Each iteration's copy starts at 0, as on a GPU, so the product adds nothing.
#pragma acc parallel loop reduction(+ : wrongly_named)
  for (int i = 0; i < count; ++i) wrongly_named *= 3;
  if (product == 18 && largest == 3 && wrongly_named == 5) puts("ok");
}
