/* Stands in for libcuda.so.1, so that doctor can be shown machines that are set up wrongly.
 * FAKE_CUDA is the version that the driver runs, and FAKE_CAPABILITY that of its GPUs, or 0 for
 * none. There is one unless FAKE_GPUS says more, and each is on the PCI bus of its ordinal. */
#include <stdlib.h>
#include <string.h>

static int setting(const char* name) {
  const char* value = getenv(name);
  return value ? (int)strtol(value, NULL, 10) : 0;
}

static int answer(int* to, int value) {
  *to = value;
  return 0;
}

int cuInit(void) { return setting("FAKE_CAPABILITY") > 0 ? 0 : 100; }
int cuDriverGetVersion(int* version) { return answer(version, setting("FAKE_CUDA")); }
int cuDeviceGetCount(int* count) {
  return answer(count, setting("FAKE_GPUS") > 1 ? setting("FAKE_GPUS") : 1);
}
int cuDeviceGetName(char* name) { return stpcpy(name, "Fake GPU") == name; }
int cuDeviceGetAttribute(int* value, int which, int ordinal) {
  if (which == 33) return answer(value, ordinal);
  return answer(value, which == 75   ? setting("FAKE_CAPABILITY") / 10
                       : which == 76 ? setting("FAKE_CAPABILITY") % 10
                                     : 1);
}

int cuDeviceTotalMem_v2(size_t* bytes) {
  *bytes = 1 << 30;
  return 0;
}
int cuMemGetInfo_v2(size_t* free_bytes, size_t* bytes) {
  *free_bytes = 1 << 20;
  return cuDeviceTotalMem_v2(bytes);
}

#define DOES_NOTHING(name) \
  int name(void) { return 0; }
/* clang-format off */
DOES_NOTHING(cuGetErrorString) DOES_NOTHING(cuCtxSynchronize)
DOES_NOTHING(cuDevicePrimaryCtxRetain) DOES_NOTHING(cuDevicePrimaryCtxGetState) DOES_NOTHING(cuCtxSetCurrent)
DOES_NOTHING(cuMemAlloc_v2) DOES_NOTHING(cuMemFree_v2) DOES_NOTHING(cuPointerGetAttribute) DOES_NOTHING(cuMemHostRegister_v2)
DOES_NOTHING(cuMemHostUnregister) DOES_NOTHING(cuMemcpyHtoD_v2) DOES_NOTHING(cuMemcpyDtoH_v2) DOES_NOTHING(cuMemcpyDtoD_v2)
DOES_NOTHING(cuMemsetD8_v2) DOES_NOTHING(cuModuleLoadData) DOES_NOTHING(cuModuleGetFunction) DOES_NOTHING(cuLaunchKernel)
