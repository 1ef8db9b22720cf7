// failed: bad-launch
__global__ void idle() {}

int main() { idle<<<1, 2048>>>(); }
