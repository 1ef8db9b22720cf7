#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int count;
  float* values;
} Vector;

int main() {
  Vector v = {64, calloc(64, sizeof(float))};
  Vector* on_device = acc_copyin(&v, sizeof v);
  float* values = acc_copyin(v.values, 64 * sizeof(float));
  acc_memcpy_to_device((void*)&on_device->values, (void*)&values, sizeof values);
#pragma acc parallel loop present(v)
  for (int i = 0; i < v.count; ++i) v.values[i] = (float)i;
  acc_copyout(v.values, 64 * sizeof(float));
  const float fifth = v.values[5];
  acc_delete(&v, sizeof v);
  puts(fifth == 5 ? "ok" : "wrong");
}
