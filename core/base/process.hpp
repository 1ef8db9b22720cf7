#pragma once

#include <sys/types.h>

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// Which of our standard streams a child shares. One that shares any stays in our process group, as
// it must to use a terminal.
enum class Shared : std::uint8_t { nothing, input, all };

struct Command {
  Strings arguments;  // never read by a shell
  fs::path folder = {};
  std::map<std::string, std::string> environment = {};  // added to ours
  std::vector<int> descriptors = {};                    // become 3, 4, ... in the child
  std::size_t output_limit = 1 << 20;
  Shared shared = Shared::nothing;
  int connection = -1;  // becomes its standard input and output
};

// Turns a command into one that sees only the system, the `readable` paths and its own folder.
// Empty where code is trusted.
using Confine = std::function<Command(Command, const std::vector<fs::path>& readable)>;

// How a process ended.
struct Ending {
  int status = 0;
  int signal = 0;
  bool timed_out = false;
  bool ok() const { return status == 0 && signal == 0 && !timed_out; }
};

std::string signal_name(int signal);

// A child in a process group of its own, with its output captured. It ends with this object, and
// with the thread that started it even if we are killed.
class Child {
 public:
  explicit Child(const Command& command);
  // A fork that runs `body`, to keep a crash or a library's global state out of this process.
  explicit Child(const std::function<void()>& body);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Collects output until `fd` can be read. False if `seconds` pass or the child ends first.
  bool wait_readable(int fd, double seconds);
  bool running();
  // Waits up to `seconds` for the end, then kills the whole group.
  Ending finish(double seconds);
  void send_signal(int signal) const;
  // How much of its memory is resident.
  double memory_bytes() const;
  std::string take_output();

 private:
  // With `only_executes` the child borrows our memory until it does, which saves copying its map.
  void start(const std::function<void()>& in_child, bool only_executes);
  void drain();

  pid_t pid_ = -1;
  Shared shared_ = Shared::nothing;
  Descriptor output_pipe_;
  std::string output_;
  std::size_t output_limit_ = SIZE_MAX;
  std::size_t dropped_ = 0;
  std::optional<Ending> ending_;
};

struct Finished : Ending {
  std::string output;  // standard output and error together
};

Finished run_command(const Command& command, double seconds = 300);
// On success `output` is what `body` returned. If it threw, the status is 1 and `output` is the
// message.
Finished run_forked(const std::function<std::string()>& body, double seconds);

}  // namespace gpulab
