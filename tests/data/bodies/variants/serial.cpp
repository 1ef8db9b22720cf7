#include <algorithm>
#include <cmath>

#include "bodies.h"

int inside(const Body* bodies, Body* found, Slab slab, int n) {
  int count = 0;
  for (int i = n - 1; i >= 0; --i) {
    const float x = bodies[i].position.x;
    if (slab.low <= x && x < slab.high) found[count++] = bodies[i];
  }
  return count;
}

void make_table(float* table, int n) {
  for (int i = 0; i < n; ++i) table[i] = std::sqrt(static_cast<float>(i));
}

void lift(const Body* bodies, Body* lifted, const float* table, int n) {
  for (int i = 0; i < n; ++i) {
    lifted[i] = bodies[i];
    lifted[i].position.z += table[i];
  }
}

void finish() {}

__nv_bfloat16 largest(__nv_bfloat16* values, int n) {
  std::sort(values, values + n, [](float a, float b) { return a > b; });
  return values[0];
}
