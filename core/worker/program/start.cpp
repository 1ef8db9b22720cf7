// The library that a whole program is linked with. Its constructor runs before any of the program's
// code, and does there what a worker does before it calls a function.
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <unistd.h>

#include <cstdio>
#include <span>

#include "base/clock.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "emulator/entry/program.hpp"
#include "worker/process/crash_report.hpp"
#include "worker/process/witness.hpp"
#include "worker/protocol.hpp"

namespace gpulab {
namespace {

// A program that make or a person has started runs again, as gpulab's child.
[[noreturn]] void start_again_under_gpulab(int argc, char** argv) {
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(start_again_under_gpulab), &library);
  const fs::path gpulab = fs::path(library.dli_fname).parent_path() / "../../bin/gpulab";
  std::string name = supervisor_name, program = fs::read_symlink("/proc/self/exe");
  std::error_code not_a_path;
  if (mentions(argv[0], "/") && fs::equivalent(argv[0], program, not_a_path)) program = argv[0];
  std::vector<char*> arguments = {name.data(), program.data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc + 1);
  execv(gpulab.c_str(), arguments.data());
  std::perror(gpulab.c_str());
  _exit(127);
}

// A program's __shared__ variables are thread-local, and those come out of each thread's stack.
void make_room_in_stacks() {
  const auto enlarge = [](dl_phdr_info* program, std::size_t, void*) {
    std::size_t bytes = worker_stack_bytes;
    for (const auto& segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
      if (segment.p_type == PT_TLS) bytes += segment.p_memsz + 2 * segment.p_align;
    }
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, bytes);
    pthread_setattr_default_np(&attributes);
    return 1;  // the program comes first
  };
  dl_iterate_phdr(enlarge, nullptr);
}

void send_event_and_progress(const evidence::Event& event) {
  static std::int64_t launches = 0;
  static std::optional<Stopwatch> since_sent;
  const auto* launch = std::get_if<evidence::Launch>(&event);
  if (launch && (++launches < 100 || since_sent->seconds() > 0.5)) {
    since_sent.emplace();
    WorkersEnd(worker_socket).send(protocol::Progress{launches, launch->frames});
  }
  send_event(event);
}

[[gnu::constructor]] void start(int argc, char** argv) {
  const std::optional<std::string> gpus = environment(supervised_gpus_variable);
  if (!gpus) start_again_under_gpulab(argc, argv);
  // A program that this one starts is supervised by itself.
  unsetenv(supervised_gpus_variable);
  fcntl(worker_socket, F_SETFD, FD_CLOEXEC);
  std::setvbuf(stdout, nullptr, _IOLBF, 0);
  make_room_in_stacks();
  watch_this_thread();
  const bool is_profiled = environment(profiled_variable).has_value();
  unsetenv(profiled_variable);
  gpulab_begin_program(std::stoi(*gpus),
                       is_profiled ? Scrutiny::Counting::profile : Scrutiny::Counting::none,
                       send_event_and_progress);
}

[[gnu::destructor]] void end() { gpulab_end_program(); }

}  // namespace
}  // namespace gpulab
