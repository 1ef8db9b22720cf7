#pragma once

#include <string>

namespace gpulab {

// While it lives, this thread is in a plugin's code. A crash there ends gpulab with these words, so
// that the lab's author knows where to look.
class CrashNotice {
 public:
  explicit CrashNotice(const std::string& lab, const char* doing, const std::string& buffer = "");
  CrashNotice(const CrashNotice&) = delete;
  CrashNotice& operator=(const CrashNotice&) = delete;
  ~CrashNotice();

 private:
  std::string words_;
};

}  // namespace gpulab
