// x and y are in the GPU's memory already.
void saxpy(float a, const float* x, float* y, int n) {
  // TODO: launch a kernel that sets y[i] = a * x[i] + y[i].
}
