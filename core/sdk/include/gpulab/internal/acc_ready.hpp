// In every offloading OpenACC module: why it cannot use the GPU, or null. Left alone it would run
// on the host in silence.
#pragma once

#include <openacc.h>

extern "C" __attribute__((weak, visibility("default"))) const char* gpulab_obstacle() {
  if (acc_get_num_devices(acc_device_nvidia) > 0) return nullptr;
  return "OpenACC finds no GPU and would fall back to the host. With GCC: sudo apt install "
         "libgomp-plugin-nvptx1";
}
