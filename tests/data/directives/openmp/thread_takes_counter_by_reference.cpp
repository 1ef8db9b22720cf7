// finds: data-race
// the host writes it
// thread 1 reads it
#include <cstdio>
#include <thread>

int main() {
  std::thread threads[2];
  for (int i = 0; i < 2; ++i) threads[i] = std::thread([&] { std::printf("%d\n", i); });
  for (auto& thread : threads) thread.join();
}
