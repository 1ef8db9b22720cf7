// The everyday parts of CUB. Each of its headers brings them all.
#pragma once

#include "cub/block.h"
#include "cub/device.h"

#define CUB_VERSION 300000
#define CubDebugExit(call)                                                             \
  if (const cudaError_t cub_error = (call)) {                                          \
    fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(cub_error)); \
    exit(1);                                                                           \
  }
