// The samples' flags and stopwatch, for a program that has no copy of its own.
#pragma once

#include <cassert>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>

#define EXIT_WAIVED 2

// What follows -name= or --name=, or an empty text after a bare -name. Null if it is not given.
inline const char* gpulab_flag_value(int argc, const char* const* argv, const char* name) {
  const size_t length = strcspn(name, "=");
  for (int a = argc - 1; a > 0; --a) {
    const char* flag = argv[a] + strspn(argv[a], "-");
    if (strcspn(flag, "=") == length && strncasecmp(flag, name, length) == 0)
      return flag + length + (flag[length] == '=' ? 1 : 0);
  }
  return nullptr;
}

inline bool checkCmdLineFlag(int argc, const char** argv, const char* name) {
  return gpulab_flag_value(argc, argv, name) != nullptr;
}

inline bool getCmdLineArgumentString(int argc, const char** argv, const char* name, char** value) {
  *value = const_cast<char*>(gpulab_flag_value(argc, argv, name));
  return *value != nullptr;
}

inline int getCmdLineArgumentInt(int argc, const char** argv, const char* name) {
  const char* value = gpulab_flag_value(argc, argv, name);
  return value ? static_cast<int>(strtol(value, nullptr, 10)) : 0;
}

inline float getCmdLineArgumentFloat(int argc, const char** argv, const char* name) {
  const char* value = gpulab_flag_value(argc, argv, name);
  return value ? strtof(value, nullptr) : 0;
}

class StopWatchInterface {
 public:
  void start() {
    started_ = std::chrono::steady_clock::now();
    is_running_ = true;
  }
  void stop() {
    milliseconds_ = getTime();
    is_running_ = false;
    ++stops_;
  }
  void reset() {
    milliseconds_ = 0;
    stops_ = 0;
    if (is_running_) start();
  }
  float getTime() const {
    return milliseconds_ + (is_running_ ? std::chrono::duration<float, std::milli>(
                                              std::chrono::steady_clock::now() - started_)
                                              .count()
                                        : 0);
  }
  float getAverageTime() const {
    return stops_ > 0 ? milliseconds_ / static_cast<float>(stops_) : 0;
  }

 private:
  std::chrono::steady_clock::time_point started_;
  float milliseconds_ = 0;
  int stops_ = 0;
  bool is_running_ = false;
};

inline bool sdkCreateTimer(StopWatchInterface** timer) {
  return (*timer = new StopWatchInterface) != nullptr;
}
inline bool sdkDeleteTimer(StopWatchInterface** timer) {
  delete *timer;
  *timer = nullptr;
  return true;
}
inline bool sdkStartTimer(StopWatchInterface** timer) { return (*timer)->start(), true; }
inline bool sdkStopTimer(StopWatchInterface** timer) { return (*timer)->stop(), true; }
inline bool sdkResetTimer(StopWatchInterface** timer) { return (*timer)->reset(), true; }
inline float sdkGetTimerValue(StopWatchInterface** timer) { return (*timer)->getTime(); }
inline float sdkGetAverageTimerValue(StopWatchInterface** timer) {
  return (*timer)->getAverageTime();
}
