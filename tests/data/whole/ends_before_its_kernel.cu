// passed: not-waited
// what it prints
__global__ void greet() { printf("hello\n"); }

int main() { greet<<<1, 1>>>(); }
