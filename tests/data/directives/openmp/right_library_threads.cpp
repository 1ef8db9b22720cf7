// The C++ library's ways to wait.
#include <barrier>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <thread>

static int& made_once() {
  static int value = std::atoi("5");
  return value;
}

int main() {
  std::mutex mutex;
  std::condition_variable changed;
  std::barrier barrier(2);
  int handed = 0, before = 0;
  auto consumer = std::async(std::launch::async, [&] {
    barrier.arrive_and_wait();
    const int sum = before + made_once();
    std::unique_lock lock(mutex);
    changed.wait(lock, [&] { return handed != 0; });
    return sum + handed;
  });
  const std::jthread producer([&] {
    before = 1;
    barrier.arrive_and_wait();
    const std::lock_guard lock(mutex);
    handed = made_once();
    changed.notify_one();
  });
  std::puts(consumer.get() == 11 ? "ok" : "wrong");
}
