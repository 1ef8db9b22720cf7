// Starts a compiler or a worker under limits, and ends it if it takes too much. In a sandbox it is
// process 1, which nothing inside can stop.
//
// Usage: gpulab-warden compile|run MEMORY_BYTES USER_ID|same PROGRAM [ARGUMENT...]
#include <grp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>

#include "worker/descriptors.hpp"

namespace {

constexpr rlim_t most_file_bytes = 256 << 20;
constexpr rlim_t most_open_files = 1024;
constexpr int killed_first = 1000;  // the highest score for the kernel's out-of-memory killer
// Exit statuses, as env and the shells give them.
constexpr int own_failure = 125, cannot_execute = 127, signal_offset = 128;

void require(bool worked, const char* what) {
  if (worked) return;
  std::perror(what);
  _exit(own_failure);
}

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, most);
  require(setrlimit(resource, &limit) == 0, "gpulab-warden: setrlimit");
}

// One process is all that must be watched, then. Memory that no mapping shows could not be counted.
void forbid_system_calls() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  int status = 0;
  // ENOSYS, since after that answer to clone3 the C library tries clone.
  for (const int call : {SCMP_SYS(fork), SCMP_SYS(vfork), SCMP_SYS(clone3), SCMP_SYS(unshare),
                         SCMP_SYS(setsid), SCMP_SYS(setpgid), SCMP_SYS(memfd_create),
                         SCMP_SYS(shmget), SCMP_SYS(msgget), SCMP_SYS(io_uring_setup)}) {
    status |= seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0);
  }
  const scmp_arg_cmp no_thread{
      .arg = 0, .op = SCMP_CMP_MASKED_EQ, .datum_a = CLONE_THREAD, .datum_b = 0};
  const scmp_arg_cmp not_local{.arg = 0, .op = SCMP_CMP_NE, .datum_a = AF_UNIX};
  status |= seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(clone), 1, &no_thread);
  status |= seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(EPERM), SCMP_SYS(socket), 1, &not_local);
  require(status == 0 && seccomp_load(filter) == 0, "gpulab-warden: seccomp");
}

[[noreturn]] void start(bool runs, rlim_t memory, const std::string& user, char** command) {
  std::ofstream("/proc/self/oom_score_adj") << killed_first;
  lower_limit(RLIMIT_FSIZE, most_file_bytes);
  lower_limit(RLIMIT_NOFILE, most_open_files);
  // Not for a worker: its stacks and a GPU's driver reserve far more than they use.
  if (!runs) lower_limit(RLIMIT_DATA, memory);
  if (user != "same") {
    const auto id = static_cast<uid_t>(std::stoul(user));
    require(setgroups(0, nullptr) == 0 && setgid(id) == 0 && setuid(id) == 0,
            "gpulab-warden: changing the user");
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (runs) forbid_system_calls();
  execvp(command[0], command);
  std::perror(command[0]);
  _exit(cannot_execute);
}

// The lab's buffers, and one copy of them, are not the submission's fault.
double allowed_bytes(rlim_t memory) {
  struct stat buffers = {};
  fstat(gpulab::worker_memory, &buffers);
  return static_cast<double>(memory) + 2 * static_cast<double>(buffers.st_size);
}

// What the process has too much of, or null.
const char* excess_of(pid_t child, double most_bytes) {
  const long most_threads = 256 + 4 * sysconf(_SC_NPROCESSORS_ONLN);
  std::ifstream status("/proc/" + std::to_string(child) + "/status");
  double own_bytes = 0, resident_bytes = 0;
  long threads = 0;
  for (std::string key; status >> key;) {
    double kilobytes = 0;
    if (key == "Threads:") status >> threads;
    if (key == "VmRSS:" && status >> kilobytes) resident_bytes = 1024 * kilobytes;
    const bool is_own =
        key == "RssAnon:" || key == "RssShmem:" || key == "VmSwap:" || key == "VmPTE:";
    if (is_own && status >> kilobytes) own_bytes += 1024 * kilobytes;
  }
  // gVisor tells only the whole, which has the libraries' pages in it too.
  const double bytes = own_bytes > 0 ? own_bytes : resident_bytes;
  if (threads > most_threads) return "it started too many threads";
  // Such a process shows no memory, and none that is whole does so.
  if (bytes == 0 && threads > 1) return "its first thread has ended";
  return bytes > most_bytes ? "it took more memory than a submission may" : nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc < 5) return 2;
  const bool runs = argv[1] == std::string("run");
  const rlim_t memory = std::strtoull(argv[2], nullptr, 10);
  sigset_t ended, before;
  sigemptyset(&ended);
  sigaddset(&ended, SIGCHLD);
  sigprocmask(SIG_BLOCK, &ended, &before);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const pid_t child = fork();
  require(child >= 0, "gpulab-warden: fork");
  if (child == 0) {
    sigprocmask(SIG_SETMASK, &before, nullptr);
    start(runs, memory, argv[3], argv + 4);
  }
  prctl(PR_SET_DUMPABLE, 0);  // or the child could trace us
  int status = 0;
  while (waitpid(child, &status, WNOHANG) != child) {
    const char* excess = runs ? excess_of(child, allowed_bytes(memory)) : nullptr;
    if (excess) {
      kill(child, SIGKILL);
      std::fprintf(stderr, "gpulab stopped it: %s.\n", excess);
      waitpid(child, &status, 0);
      break;
    }
    const timespec pause{.tv_sec = 0, .tv_nsec = 20'000'000};
    sigtimedwait(&ended, nullptr, &pause);  // the child's end cuts it short
  }
  return WIFSIGNALED(status) ? signal_offset + WTERMSIG(status) : WEXITSTATUS(status);
}
