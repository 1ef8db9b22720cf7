// A class that keeps its data on the device, and the same memory by both of its addresses.
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

struct Array {
  explicit Array(int count) : n(count), data(new int[count]()) {
#pragma acc enter data copyin(this[0 : 1], data[0 : n])
  }
  void add(int amount) {
#pragma acc parallel loop present(data[0 : n])
    for (int i = 0; i < n; ++i) data[i] += amount;
  }

  int n;
  int* data;
};

int main() {
  Array array(8);
  array.add(2);
  int *data = array.data, *on_device = nullptr;
#pragma acc host_data use_device(data)
  on_device = data;
#pragma acc parallel loop deviceptr(on_device)
  for (int i = 0; i < 8; ++i) on_device[i] *= 3;
  int seen[8];
  acc_memcpy_from_device(seen, on_device, sizeof seen);
  puts(seen[7] == 6 && on_device == acc_deviceptr(data) && on_device != data ? "ok" : "wrong");
}
