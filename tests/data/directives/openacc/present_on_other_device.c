// finds: not-present
// needs p[0:8] on the device
// It is on device 0, and this runs on device 1
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() {
  int* p = calloc(8, sizeof(int));
#pragma acc enter data copyin(p[0 : 8])
  acc_set_device_num(1, acc_device_nvidia);
#pragma acc update self(p[0 : 8])
}
