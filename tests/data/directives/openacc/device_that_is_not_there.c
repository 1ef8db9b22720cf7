// finds: wrong-device
// asks for device 2, but the last one is 1
#include <openacc.h>
#include <stdio.h>
#include <stdlib.h>

int main() { acc_set_device_num(acc_get_num_devices(acc_device_nvidia), acc_device_nvidia); }
