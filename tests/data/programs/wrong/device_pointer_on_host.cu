// The emulator finds: device-pointer
#include "../helpers.cuh"

int main() { printf("%d\n", counting<int>(4)[1]); }
