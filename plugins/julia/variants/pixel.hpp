// One pixel, for every variant but the vectorized one.
#pragma once

#ifdef __CUDACC__
__device__
#elif defined(_OPENACC)
#pragma acc routine seq
#endif
    static inline int
    pixel(int row, int column, float h, float c_re, float c_im, int max_iter) {
  float re = static_cast<float>(row) * h - 2, im = static_cast<float>(column) * h - 2;
  // Both steps of a pair give the same count.
  for (int count = 1; count < max_iter; count += 2) {
    const float next_re = re * re - im * im + c_re, next_im = 2 * re * im + c_im;
    re = next_re * next_re - next_im * next_im + c_re;
    im = 2 * next_re * next_im + c_im;
    if (next_re * next_re + next_im * next_im > 4 || re * re + im * im > 4) return count;
  }
  return max_iter + 1 + max_iter % 2;
}
