// A worker that crashes, exits or hangs tells the runner where.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace gpulab {

// Runs `body` on a stack of a fixed size, whatever ulimit says, with the handlers in place.
void run_watched(const std::function<void()>& body);

// The same for a program, which stays on the stack that it was given.
void watch_this_thread();

// Which of the lab's buffers an address is next to, and its offset there. It must be fit for a
// signal handler.
class AddressBook {
 public:
  virtual ~AddressBook() = default;
  virtual std::optional<std::pair<std::size_t, std::ptrdiff_t>> locate(
      const void* address) const = 0;
};

// What an address is looked up in. Until a module is named, it is the program itself.
void watch_module(const std::string& file);
void watch_buffers(const AddressBook* buffers);
// After this many seconds the worker reports a hang and ends. 0 stops the clock.
void set_deadline(double seconds);

// Where in the module the calling thread is, innermost first.
std::vector<std::uint64_t> module_frames();

}  // namespace gpulab
