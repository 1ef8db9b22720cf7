// Lamport's bakery, kept in the kernel's table of byte-range locks. A ticket is a read lock on the
// folder: its offset holds the queue and the number, and its length the process id. Anyone who can
// open the folder can list those locks, and the kernel drops one when its process dies.
#include "base/ticket.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "base/error.hpp"
#include "base/interrupt.hpp"

namespace gpulab {
namespace {

constexpr off_t bytes_per_ticket = 1 << 22;  // more than any process id
constexpr std::int64_t numbers_per_queue = 1 << 27;

off_t offset_of(int queue, std::int64_t number) {
  return (queue * numbers_per_queue + number) * bytes_per_ticket;
}

bool is_stopped(pid_t process) {
  std::string status;
  std::getline(std::ifstream(fmt::format("/proc/{}/stat", process)), status);
  const std::size_t name_end = status.rfind(')');
  return name_end != std::string::npos && status.compare(name_end, 3, ") T") == 0;
}

}  // namespace

Ticket::Ticket(const fs::path& folder, const std::vector<int>& queues)
    : folder_(open(folder.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (!folder_) throw Error("cannot take turns at {}: {}", folder.string(), last_error());
  const auto highest = [&] {
    std::int64_t number = 0;
    for (const int queue : queues) {
      for (const Holder& holder : holders(queue, 0, numbers_per_queue))
        number = std::max(number, holder.number);
    }
    return number;
  };
  // A number counts only if it is still the highest once it is shown. Two that come together draw
  // again, with a random step so that they part.
  for (std::random_device random;; throw_if_interrupted()) {
    number_ = highest() + 1 + random() % 4;
    for (const int queue : queues) set_lock(queue, F_RDLCK);
    if (highest() < number_) return;
    for (const int queue : queues) leave(queue);
  }
}

void Ticket::set_lock(int queue, short type) const {
  struct flock lock = {.l_type = type,
                       .l_whence = SEEK_SET,
                       .l_start = offset_of(queue, number_),
                       .l_len = getpid()};
  fcntl(folder_.get(), F_OFD_SETLK, &lock);
}

void Ticket::leave(int queue) const { set_lock(queue, F_UNLCK); }

// The kernel names any one lock in a range, so the ranges on both sides of it are asked in turn.
std::vector<Ticket::Holder> Ticket::holders(int queue, std::int64_t first, std::int64_t end) const {
  std::vector<Holder> found;
  for (std::vector<std::pair<std::int64_t, std::int64_t>> ranges = {{first, end}};
       !ranges.empty();) {
    const auto [from, to] = ranges.back();
    ranges.pop_back();
    struct flock lock = {.l_type = F_WRLCK,
                         .l_whence = SEEK_SET,
                         .l_start = offset_of(queue, from),
                         .l_len = (to - from) * bytes_per_ticket};
    if (from >= to || fcntl(folder_.get(), F_OFD_GETLK, &lock) != 0 || lock.l_type == F_UNLCK)
      continue;
    const std::int64_t number = (lock.l_start - offset_of(queue, 0)) / bytes_per_ticket;
    const bool is_ticket = number >= from && lock.l_len > 0 && lock.l_len < bytes_per_ticket;
    if (!is_ticket) continue;
    found.push_back({.number = number, .process = static_cast<pid_t>(lock.l_len)});
    ranges.insert(ranges.end(), {{from, number}, {number + 1, to}});
  }
  return found;
}

std::vector<Ticket::Holder> Ticket::ahead_in(int queue) const {
  std::vector<Holder> ahead = holders(queue, 0, number_);
  std::erase_if(ahead, [](const Holder& holder) { return is_stopped(holder.process); });
  return ahead;
}

bool Ticket::has_followers_in(int queue) const {
  return !holders(queue, number_ + 1, numbers_per_queue).empty();
}

}  // namespace gpulab
