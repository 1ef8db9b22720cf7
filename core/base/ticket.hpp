// A place in a queue that all processes of a machine share, whoever owns them.
#pragma once

#include <sys/types.h>

#include <compare>

#include "base/files.hpp"

namespace gpulab {

// A folder has this many queues.
inline constexpr int queues_per_folder = 1 << 13;

class Ticket {
 public:
  struct Holder {
    std::int64_t number = 0;
    pid_t process = 0;
    auto operator<=>(const Holder&) const = default;
  };

  // Joins the end of each of these queues. It leaves them with this object, or with the process.
  // The folder need only be readable, and nothing is written to it.
  Ticket(const fs::path& folder, const std::vector<int>& queues);

  // A process that is stopped, as by Ctrl-Z, holds nobody up and is not among them.
  std::vector<Holder> ahead_in(int queue) const;
  bool has_followers_in(int queue) const;
  void leave(int queue) const;

 private:
  // The others in a queue whose numbers are in [first, end).
  std::vector<Holder> holders(int queue, std::int64_t first, std::int64_t end) const;
  void set_lock(int queue, short type) const;

  Descriptor folder_;
  std::int64_t number_ = 0;
};

}  // namespace gpulab
