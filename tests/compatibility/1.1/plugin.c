/* A lab in C, against the ABI header as release 1.1 had it: y = factor * x. */
#include <stddef.h>

#include "abi.h"

static const gpulab_parameter n = {
    sizeof n, GPULAB_INTEGER, GPULAB_PROBLEM, "n", "elements", {100, 100, NULL}, NULL, 1, 1e6, 0, 0, NULL};
static const gpulab_parameter factor = {sizeof factor, GPULAB_REAL, GPULAB_PROBLEM, "factor", "", {3, 3, NULL}, NULL, 1, 8, 0, 0,
                                        NULL};
static const gpulab_buffer x = {sizeof x, GPULAB_F64, GPULAB_IN, GPULAB_ANY_PART, GPULAB_NOT_AT_ALL, "x"};
static const gpulab_buffer y = {sizeof y, GPULAB_F64, GPULAB_OUT, GPULAB_NOT_AT_ALL, GPULAB_ANY_PART, "y"};
static const gpulab_variant serial = {sizeof serial, GPULAB_SERIAL, GPULAB_HOST, 0,    0,   "serial",
                                      "a loop",      NULL,          NULL,        NULL, NULL};

static const gpulab_parameter* const parameters[] = {&n, &factor, NULL};
static const gpulab_buffer* const buffers[] = {&x, &y, NULL};
static const gpulab_variant* const variants[] = {&serial, NULL};

static const char* prepare(const void* self, gpulab_case* c) {
  (void)self;
  c->shapes[0] = c->shapes[1] = (gpulab_shape){1, {(uint64_t)c->values[0].integer}};
  c->flops = c->values[0].real;
  return NULL;
}

static const char* fill(const void* self, const gpulab_case* c, uint32_t buffer, uint64_t seed, uint64_t begin, uint64_t end,
                        void* to) {
  (void)self, (void)c, (void)buffer;
  for (uint64_t i = begin; i < end; ++i) ((double*)to)[i - begin] = (double)((seed + 7 * i) % 1009);
  return NULL;
}

static const char* reference(const void* self, const gpulab_case* c, uint32_t buffer, uint64_t begin, uint64_t end,
                             void* expected, double* allowed) {
  (void)self, (void)buffer, (void)allowed;
  for (uint64_t i = begin; i < end; ++i) ((double*)expected)[i - begin] = c->values[1].real * ((const double*)c->before[0])[i];
  return NULL;
}

static const char* describe(const gpulab_lab** described) {
  static const gpulab_lab lab = {sizeof lab,
                                 "scale",
                                 "Scale a vector",
                                 "void scale(const double* x, double* y, int n, double factor)",
                                 NULL,
                                 parameters,
                                 buffers,
                                 variants,
                                 NULL,
                                 prepare,
                                 fill,
                                 reference,
                                 NULL};
  *described = &lab;
  return NULL;
}

const gpulab_plugin_entry gpulab_plugin = {GPULAB_ABI_VERSION, sizeof gpulab_plugin, describe};
