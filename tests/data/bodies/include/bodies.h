#pragma once

#include <gpulab/cuda_types.h>

// NOLINTBEGIN(modernize-use-using): it is for C too

// It ends in padding.
typedef struct Body {
  double mass;
  float3 position;
  int id;
  short marks[2];
} Body;

typedef struct Slab {
  float low, high;
} Slab;

// NOLINTEND(modernize-use-using)
