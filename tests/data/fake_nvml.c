/* Stands in for libnvidia-ml.so.1. Other programs are files in the folder FAKE_PROGRAMS:
 * BUS.listed holds how many NVML lists on the GPU of that PCI bus, and BUS.load its utilization. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct Process {
  unsigned id;
  uint64_t memory_bytes;
  unsigned gpu_instance, compute_instance;
};

static unsigned number_in(const long* bus, const char* ending) {
  char text[4096] = "";
  /* NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling) */
  snprintf(text, sizeof text, "%s/%ld.%s", getenv("FAKE_PROGRAMS"), *bus, ending);
  FILE* file = fopen(text, "r");
  if (!file) return 0;
  const unsigned number = fgets(text, sizeof text, file) ? (unsigned)strtoul(text, NULL, 10) : 0;
  fclose(file);
  return number;
}

int nvmlInit_v2(void) { return getenv("FAKE_PROGRAMS") ? 0 : 9; }

int nvmlDeviceGetHandleByPciBusId_v2(const char* id, const long** device) {
  static const long buses[] = {0, 1, 2, 3};
  *device = &buses[strtol(id + sizeof "00000000", NULL, 16) % 4];
  return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v3(const long* bus, unsigned* count,
                                            struct Process* processes) {
  *count = number_in(bus, "listed");
  for (unsigned p = 0; p < *count; ++p) processes[p].id = 100 + p;
  return 0;
}

int nvmlDeviceGetUtilizationRates(const long* bus, unsigned* rates) {
  rates[0] = number_in(bus, "load");
  return 0;
}
