void paint(unsigned char* rgba, int n) {
  for (int i = 0; i < n * 160; ++i) {
    rgba[4 * i] = i / 160;
    rgba[4 * i + 1] = i % 160;
    rgba[4 * i + 2] = 7;
    rgba[4 * i + 3] = 200;
  }
}
