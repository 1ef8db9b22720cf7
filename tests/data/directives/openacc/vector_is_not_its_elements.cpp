// finds: not-present
// an element of v, which is not on the device
#include <vector>

int main() {
  std::vector<int> v(8);
#pragma acc parallel loop
  for (int i = 0; i < 8; ++i) v[i] = 1;
}
