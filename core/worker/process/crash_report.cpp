#include "worker/process/crash_report.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdio>
#include <memory>
#include <span>

#include "worker/protocol.hpp"

namespace gpulab {
namespace {

constexpr std::size_t stack_guard_bytes = 1 << 20;
constexpr std::size_t max_frames = 48;

std::array<char, 4096> module_file;
std::atomic<const AddressBook*> watched_buffers;
pthread_t calling_thread;
thread_local std::uintptr_t stack_bottom = 0;

std::size_t find_frames(std::span<std::uint64_t> frames) {
  std::array<void*, max_frames> stack{};
  const auto depth = static_cast<std::size_t>(backtrace(stack.data(), stack.size()));
  std::size_t count = 0;
  for (void* address : std::span(stack).first(depth)) {
    Dl_info info{};
    link_map* file = nullptr;
    if (dladdr1(address, &info, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP) == 0 ||
        std::string_view(file->l_name) != module_file.data())
      continue;
    // A return address is just past its call, and may belong to the next line.
    frames[count++] = reinterpret_cast<std::uintptr_t>(address) - file->l_addr - 1;
  }
  return count;
}

using Cause = protocol::CrashReport::Cause;

// Prints a protocol::CrashReport without allocating, since the heap may be what broke.
void send_crash_report(Cause cause, int signal, const void* address, std::uintptr_t instruction) {
  static_assert(
      std::is_same_v<std::variant_alternative_t<0, protocol::Reply>, protocol::CrashReport>);
  static std::atomic_flag sent;
  while (sent.test_and_set()) pause();
  std::array<char, 2048> line{};
  char* end = fmt::format_to(line.data(), "[0,[{},{},", static_cast<int>(cause), signal);
  const AddressBook* buffers = watched_buffers;
  if (const auto place = buffers ? buffers->locate(address) : std::nullopt) {
    end = fmt::format_to(end, "{},{},", place->first, place->second);
  } else {
    end = fmt::format_to(end, "null,{},", reinterpret_cast<std::intptr_t>(address));
  }
  std::array<std::uint64_t, max_frames> frames{};
  const std::size_t count = find_frames(frames);
  // The faulting instruction is no return address.
  if (count > 0 && (frames[0] + 1) % 4096 == instruction % 4096) ++frames[0];
  end = fmt::format_to(end, "[{}]]]\n", fmt::join(std::span(frames).first(count), ","));
  write_all(worker_socket, {line.data(), end});
}

std::uintptr_t instruction_in(const void* context) {
  return static_cast<std::uintptr_t>(
      static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_RIP]);
}

void on_signal(int signal, siginfo_t* info, void* context) {
  if (signal == SIGALRM && pthread_equal(pthread_self(), calling_thread) == 0) {
    pthread_kill(calling_thread, SIGALRM);
    return;
  }
  const void* address = signal == SIGSEGV || signal == SIGBUS ? info->si_addr : nullptr;
  // For an address that is not even of the right form, the kernel says 0. That is no null pointer.
  if (info->si_code == SI_KERNEL && signal != SIGALRM) address = MAP_FAILED;
  const auto place = reinterpret_cast<std::uintptr_t>(address);
  const bool overflow =
      address && place < stack_bottom + 4096 && place + stack_guard_bytes > stack_bottom;
  const Cause fault = overflow ? Cause::stack_overflow : Cause::crash;
  send_crash_report(signal == SIGALRM ? Cause::timeout : fault, signal, address,
                    instruction_in(context));
  _exit(1);
}

struct ThreadStart {
  void* (*routine)(void*);
  void* argument;
};

using HandlerStack = std::array<char, 1 << 16>;

void find_stack_bottom() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  std::size_t size = 0;
  pthread_getattr_np(pthread_self(), &attributes);
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  stack_bottom = reinterpret_cast<std::uintptr_t>(bottom);
}

void catch_faults() {
  module_frames();  // the first backtrace loads a library
  struct sigaction action = {};
  action.sa_sigaction = on_signal;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART;
  for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGALRM})
    sigaction(signal, &action, nullptr);
}

// A handler cannot run on the stack that overflowed, so every thread gets a second one.
void* start_thread(void* boxed) {
  const ThreadStart start = *std::unique_ptr<ThreadStart>(static_cast<ThreadStart*>(boxed));
  find_stack_bottom();
  HandlerStack handler_stack;  // at the top of the thread's own, far from where it overflows
  stack_t ours{handler_stack.data(), 0, handler_stack.size()}, earlier{};
  sigaltstack(&ours, &earlier);
  void* result = start.routine(start.argument);
  sigaltstack(&earlier, nullptr);
  return result;
}

}  // namespace

void watch_this_thread() {
  static HandlerStack handler_stack;
  const stack_t ours{handler_stack.data(), 0, handler_stack.size()};
  sigaltstack(&ours, nullptr);
  calling_thread = pthread_self();
  find_stack_bottom();
  catch_faults();
}

void run_watched(const std::function<void()>& body) {
  catch_faults();
  std::atexit([] { send_crash_report(Cause::exit, 0, nullptr, 0); });
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, worker_stack_bytes);
  pthread_attr_setguardsize(&attributes, stack_guard_bytes);
  const auto run = [](void* function) -> void* {
    (*static_cast<const std::function<void()>*>(function))();
    return nullptr;
  };
  auto copy = body;
  if (pthread_create(&calling_thread, &attributes, run, &copy) == 0)
    pthread_join(calling_thread, nullptr);
}

void watch_module(const std::string& file) {
  file.copy(module_file.data(), module_file.size() - 1);
}

void watch_buffers(const AddressBook* buffers) { watched_buffers = buffers; }

void set_deadline(double seconds) {
  const auto microseconds = static_cast<long>(seconds * 1e6);
  const itimerval timer{{}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

std::vector<std::uint64_t> module_frames() {
  std::vector<std::uint64_t> frames(max_frames);
  frames.resize(find_frames(frames));
  return frames;
}

}  // namespace gpulab

// Takes the place of the C library's, for OpenMP's threads too.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" __attribute__((visibility("default"))) int pthread_create(
    pthread_t* thread, const pthread_attr_t* attributes, void* (*routine)(void*), void* argument) {
  static const auto original =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  std::size_t size = SIZE_MAX;
  if (attributes) pthread_attr_getstacksize(attributes, &size);
  if (size < (1 << 20))
    return original(thread, attributes, routine, argument);  // no room for a second stack
  return original(thread, attributes, gpulab::start_thread,
                  new gpulab::ThreadStart{routine, argument});
}
