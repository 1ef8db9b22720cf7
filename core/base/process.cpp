// A child is forked into a process group of its own, so that one kill ends all that it started. Its
// output comes through a pipe, which is emptied during every wait: a full pipe would block it.
#include "base/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

#include "base/clock.hpp"
#include "base/error.hpp"
#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

constexpr int first_passed_fd = 3;   // after standard input, output and error
constexpr int first_spare_fd = 64;   // above any that is passed
constexpr int cannot_execute = 127;  // the exit status that a shell gives
constexpr int most_reads_at_once = 32;

std::vector<char*> c_strings(Strings& strings) {
  std::vector<char*> pointers;
  for (auto& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Strings environment_with(const std::map<std::string, std::string>& additions) {
  Strings entries;
  for (char** entry = environ; *entry; ++entry) {
    if (!additions.contains(std::string(*entry, std::strcspn(*entry, "="))))
      entries.emplace_back(*entry);
  }
  for (const auto& [name, value] : additions) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

}  // namespace

std::string signal_name(int signal) { return lower(strsignal(signal)); }

Child::Child(const Command& command)
    : shared_(command.shared), output_limit_(command.output_limit) {
  const auto program = find_program(command.arguments.at(0));
  if (!program) throw Error("cannot run {}: there is no such program", command.arguments[0]);
  // All is allocated before the fork, since another thread may hold the heap's lock at that moment.
  Strings arguments = command.arguments, variables = environment_with(command.environment);
  const auto argv = c_strings(arguments), envp = c_strings(variables);
  const std::string failure = arguments[0] + ": ";
  std::vector<int> passed = command.descriptors;
  start(
      [&] {
        if (command.connection >= 0) {
          dup2(command.connection, STDIN_FILENO);
          dup2(command.connection, STDOUT_FILENO);
        }
        // In two steps, since a descriptor may have the number that another is to get.
        for (int& fd : passed) fd = fcntl(fd, F_DUPFD_CLOEXEC, first_spare_fd);
        for (std::size_t i = 0; i < passed.size(); ++i)
          dup2(passed[i], first_passed_fd + static_cast<int>(i));
        if (command.folder.empty() || chdir(command.folder.c_str()) == 0)
          execve(program->c_str(), argv.data(), envp.data());
        write_all(STDERR_FILENO, failure);
        write_all(STDERR_FILENO, strerrordesc_np(errno));
        _exit(cannot_execute);
      },
      true);
}

Child::Child(const std::function<void()>& body) { start(body, false); }

void Child::start(const std::function<void()>& in_child, bool only_executes) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("cannot start a process: {}", last_error());
  output_pipe_ = Descriptor(ends[0]);
  const Descriptor write_end(ends[1]);
  const pid_t parent = getpid();
  // NOLINTBEGIN(clang-analyzer-unix.Vfork,clang-analyzer-security.insecureAPI.vfork,bugprone-unsafe-functions):
  // posix_spawn cannot tie a child to our life
  const pid_t child = only_executes ? vfork() : fork();
  if (child < 0) throw Error("cannot start a process: {}", last_error());
  if (child == 0) {
    if (shared_ == Shared::nothing) setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);  // it died before the line above took effect
    const rlimit no_core_files{0, 0};
    setrlimit(RLIMIT_CORE, &no_core_files);
    if (shared_ == Shared::nothing) dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (shared_ != Shared::all) {
      dup2(write_end.get(), STDOUT_FILENO);
      dup2(write_end.get(), STDERR_FILENO);
    }
    in_child();
    _exit(0);
  }
  // NOLINTEND(clang-analyzer-unix.Vfork,clang-analyzer-security.insecureAPI.vfork,bugprone-unsafe-functions)
  pid_ = child;
  if (shared_ == Shared::nothing) setpgid(pid_, pid_);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);
}

Child::~Child() {
  if (ending_) return;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Child::drain() {
  std::array<char, 1 << 16> block;
  // Bounded, so that a child that prints without end cannot keep us from its deadline.
  for (int reads = 0; output_pipe_ && reads < most_reads_at_once; ++reads) {
    const ssize_t count = read(output_pipe_.get(), block.data(), block.size());
    if (count == 0) output_pipe_ = Descriptor();
    if (count <= 0) return;
    const std::size_t kept =
        std::min(static_cast<std::size_t>(count), output_limit_ - output_.size());
    output_.append(block.data(), kept);
    dropped_ += static_cast<std::size_t>(count) - kept;
  }
}

bool Child::running() {
  siginfo_t info = {};
  // WNOWAIT keeps the process id ours until finish() has killed the group.
  return !ending_ &&
         waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
         info.si_pid == 0;
}

bool Child::wait_readable(int fd, double seconds) {
  const Stopwatch waited;
  for (bool alive = true;;) {
    throw_if_interrupted();
    std::array<pollfd, 2> watched{{{fd, POLLIN, 0}, {output_pipe_.get(), POLLIN, 0}}};
    // A closed pipe means that the child is about to end. Once it has, we look one last time.
    const int without_pipe = shared_ == Shared::all ? 10 : 1;
    const int milliseconds = output_pipe_ ? 50 : without_pipe;
    poll(watched.data(), watched.size(), alive ? milliseconds : 0);
    if (watched[1].revents != 0) drain();
    if (watched[0].revents != 0) return true;
    if (!alive || waited.seconds() >= seconds) return false;
    alive = running();
  }
}

Ending Child::finish(double seconds) {
  if (ending_) return *ending_;
  wait_readable(-1, seconds);
  const bool timed_out = running();
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);
  int status = 0;
  waitpid(pid_, &status, 0);
  drain();
  ending_ = Ending{.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
                   .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                   .timed_out = timed_out};
  return *ending_;
}

void Child::send_signal(int signal) const {
  if (!ending_) kill(pid_, signal);
}

double Child::memory_bytes() const {
  double size = 0, resident = 0;
  std::ifstream(fmt::format("/proc/{}/statm", pid_)) >> size >> resident;
  return resident * getpagesize();
}

std::string Child::take_output() {
  drain();
  std::string output = std::exchange(output_, {});
  if (dropped_ > 0)
    output += fmt::format("\n[{} more not shown]\n", format_bytes(static_cast<double>(dropped_)));
  dropped_ = 0;
  return output;
}

Finished run_command(const Command& command, double seconds) {
  Child child(command);
  const Ending ending = child.finish(seconds);
  return {ending, child.take_output()};
}

Finished run_forked(const std::function<std::string()>& body, double seconds) {
  const Descriptor answer(memfd_create("gpulab-answer", MFD_CLOEXEC));
  Child child([&] {
    try {
      write_all(answer.get(), body());
    } catch (const std::exception& error) {
      write_all(answer.get(), error.what());
      _exit(1);
    }
  });
  const Ending ending = child.finish(seconds);
  return {ending, read_file(fmt::format("/proc/self/fd/{}", answer.get()))};
}

}  // namespace gpulab
