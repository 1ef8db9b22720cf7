// Each GPU has a queue. A turn joins those of all GPUs that would do, with one number, and leaves
// the others once it is first in enough of them.
#include "machine/gpu_turn.hpp"

#include <unistd.h>

#include <atomic>
#include <set>

#include "base/interrupt.hpp"
#include "base/places.hpp"
#include "base/text.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "machine/gpu_watch.hpp"

namespace gpulab {
namespace {

constexpr double long_turn_seconds = 30, seconds_between_tries = 0.05;

std::function<void(const std::string&)> wait_listener;
std::atomic<double> seconds_waited = 0;

// Every user can open /dev, it is this machine's own, and the sandbox has another.
fs::path folder_of_queues() { return environment("GPULAB_TURNS").value_or("/dev"); }

}  // namespace

void listen_to_waits(std::function<void(const std::string&)> listener) {
  wait_listener = std::move(listener);
}

void announce_wait(const std::string& text) {
  if (wait_listener) wait_listener(text);
}

double seconds_waited_for_turns() { return seconds_waited; }

GpuTurn::GpuTurn(const Machine& machine, int count)
    : all_(machine.gpus), count_(std::min(all_.size(), static_cast<std::size_t>(count))) {
  renew();
}

// Capabilities, peaks and results all speak of the first GPU, so only its like can stand in for it.
std::vector<int> GpuTurn::candidates() const {
  std::vector<int> alike, first;
  for (int ordinal = 0; ordinal < std::ssize(all_); ++ordinal) {
    if (all_[static_cast<std::size_t>(ordinal)].name == all_[0].name) alike.push_back(ordinal);
    if (first.size() < count_) first.push_back(ordinal);
  }
  return alike.size() >= count_ ? alike : first;
}

int GpuTurn::queue_of(int ordinal) const {
  const std::string hash = sha256(all_[static_cast<std::size_t>(ordinal)].pci_bus_id);
  return std::stoi(hash.substr(0, 4), nullptr, 16) % queues_per_folder;
}

std::vector<int> GpuTurn::choose() const {
  std::vector<int> idle, shared;
  const std::vector<int> wanted = candidates();
  for (const int ordinal : wanted) {
    if (!ticket_->ahead_in(queue_of(ordinal)).empty()) continue;
    const bool is_shared =
        wanted.size() > count_ && has_others(all_[static_cast<std::size_t>(ordinal)], 0);
    (is_shared ? shared : idle).push_back(ordinal);
  }
  // A GPU that another turn holds will be free, while another program may stay for days.
  if (idle.size() + shared.size() == wanted.size()) append(idle, shared);
  idle.resize(idle.size() < count_ ? 0 : count_);
  return idle;
}

// A grader's threads wait for each other all the time, which is no news.
void GpuTurn::tell_who_is_ahead(std::size_t& told) const {
  std::set<pid_t> ahead;
  for (const int ordinal : candidates()) {
    for (const Ticket::Holder& holder : ticket_->ahead_in(queue_of(ordinal)))
      ahead.insert(holder.process);
  }
  ahead.erase(getpid());
  if (ahead.empty() || std::exchange(told, ahead.size()) == ahead.size()) return;
  announce_wait(translatable("Waiting for the GPU: {} ahead.",
                             translatable_count("{} run", "{} runs", std::ssize(ahead))));
}

void GpuTurn::renew() {
  if (count_ == 0) return;
  std::vector<int> queues;
  for (const int ordinal : candidates()) add_once(queues, queue_of(ordinal));
  ticket_.reset();
  ticket_.emplace(folder_of_queues(), queues);
  held_ = choose();
  for (std::size_t told = 0; held_.empty(); held_ = choose()) {
    const Stopwatch waited;
    tell_who_is_ahead(told);
    sleep_unless_interrupted(seconds_between_tries);
    seconds_waited += waited.seconds();
  }
  for (const int ordinal : held_) std::erase(queues, queue_of(ordinal));
  for (const int queue : queues) ticket_->leave(queue);
  since_taken_ = {};
}

std::vector<Gpu> GpuTurn::gpus(int count) const {
  std::vector<Gpu> first;
  for (const int ordinal : held_) {
    if (std::ssize(first) < count) first.push_back(all_[static_cast<std::size_t>(ordinal)]);
  }
  return first;
}

std::string GpuTurn::visible_devices(int count) const {
  const Strings visible = split(environment("CUDA_VISIBLE_DEVICES").value_or(""), ",");
  Strings chosen;
  for (const int ordinal : held_) {
    if (std::ssize(chosen) == count) break;
    chosen.push_back(ordinal < std::ssize(visible) ? visible[static_cast<std::size_t>(ordinal)]
                                                   : std::to_string(ordinal));
  }
  return join(chosen, ",");
}

bool GpuTurn::should_give_way() const {
  return since_taken_.seconds() > long_turn_seconds && std::ranges::any_of(held_, [&](int ordinal) {
           return ticket_->has_followers_in(queue_of(ordinal));
         });
}

bool GpuTurn::has_idle_alternative() const {
  return std::ranges::any_of(candidates(), [&](int ordinal) {
    return !has(held_, ordinal) && !has_others(all_[static_cast<std::size_t>(ordinal)], 0);
  });
}

}  // namespace gpulab
