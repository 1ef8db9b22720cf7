#include "plugin/crash_notice.hpp"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {
namespace {

thread_local const std::string* words_for_a_crash = nullptr;

void tell_of_crash(int signal) {
  constexpr int bad_input = 2;
  if (!words_for_a_crash) {
    std::signal(signal, SIG_DFL);
    raise(signal);
    return;
  }
  static std::atomic_flag has_told;
  while (has_told.test_and_set()) pause();  // several threads may crash at once
  write_all(STDERR_FILENO, *words_for_a_crash);
  _exit(bad_input);
}

void catch_crashes() {
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGABRT}) std::signal(signal, tell_of_crash);
}

}  // namespace

CrashNotice::CrashNotice(const std::string& lab, const char* doing, const std::string& buffer)
    : words_(fmt::format("The plugin of the lab {} crashed while it {}{}. Its author should check "
                         "the indices there, and that handles are captured by value, with [=].\n",
                         lab, doing, buffer)) {
  static std::once_flag once;
  std::call_once(once, catch_crashes);
  words_for_a_crash = &words_;
}

CrashNotice::~CrashNotice() { words_for_a_crash = nullptr; }

}  // namespace gpulab
