#include "emulator/report.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <map>
#include <mutex>
#include <set>

#include "emulator/image.hpp"

namespace gpulab::emulator {
namespace {

constexpr int max_events_of_a_sort = 300;

void (*event_sink)(const char*) = nullptr;
std::recursive_mutex events_mutex;
std::map<std::string, int> events_sent;
std::set<std::tuple<std::string, std::vector<Frames>, int>> reports_sent;

}  // namespace

std::string Report::at(Frames frames) {
  sites.push_back(std::move(frames));
  return fmt::format("{{{}}}", sites.size() - 1);
}

void set_event_sink(void (*sink)(const char*)) { event_sink = sink; }

void send(const char* sort, Json event) {
  const std::lock_guard lock(events_mutex);
  if (++events_sent[sort + event.value("severity", "")] > max_events_of_a_sort) return;
  event.update({{"event", sort}, {"host_thread", image().openmp_thread()}});
  if (!event.contains("frames")) event["frames"] = Frames();
  event_sink(dump(event).c_str());
}

void send(const Report& report) {
  const std::lock_guard lock(events_mutex);
  if (!reports_sent.emplace(report.kind, report.sites, image().openmp_thread()).second) return;
  send("finding", {{"severity", report.severity},
                   {"kind", report.kind},
                   {"text", report.text},
                   {"hint", report.hint},
                   {"sites", report.sites}});
}

void stop(const Report& report) {
  send(report);
  std::fflush(nullptr);
  _exit(1);
}

void forget_events() {
  const std::lock_guard lock(events_mutex);
  events_sent.clear();
  reports_sent.clear();
}

}  // namespace gpulab::emulator
