// The Julia set, with one block of rows copied back while the next is computed. image is in pinned
// host memory.

// The count of the pixel that starts at z = re + im i. The directive lets the GPU call it.
#pragma acc routine seq
static int count_steps(float re, float im, float c_re, float c_im, int max_iter) {
  // TODO: the function of openacc.cpp.
  return 0;
}

void julia(int* image, int n, float c_re, float c_im, int max_iter) {
  // TODO: keep the image on the GPU in a data region.
  // TODO: for each block of rows, queue its loops and then its copy to the host.
  // TODO: wait for the queues.
}
