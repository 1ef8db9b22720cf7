// The Julia set, in one OpenACC region. image is in the host's memory.

// The count of the pixel that starts at z = re + im i. The directive lets the GPU call it.
#pragma acc routine seq
static int count_steps(float re, float im, float c_re, float c_im, int max_iter) {
  // TODO: repeat z = z * z + c, and return the count that the handout defines.
  return 0;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  // TODO: fill image[i * n + j] with two loops. When that is right, move them to the GPU.
}
