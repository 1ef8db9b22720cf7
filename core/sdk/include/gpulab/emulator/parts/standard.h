// The parts of the standard library that nvcc gives every file.
#pragma once

// The Bessel functions of <cmath>, and the <algorithm> and <limits> that they bring, take longer to
// compile than a student's whole file, so a first try does without them.
#ifdef GPULAB_LEAN_HEADERS
#define _GLIBCXX_BITS_SPECFUN_H 1
#endif

#include <assert.h>
#include <math.h>
#include <stdlib.h>

#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>
#include <type_traits>
#include <utility>
