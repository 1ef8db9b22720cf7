#include "base/control_group.hpp"

#include <fstream>
#include <limits>

#include "base/text.hpp"

namespace gpulab {
namespace {

// Our group and each one above it, since any may set a limit. A line of the membership file is
// ID:CONTROLLERS:PATH, and version 2 names no controller.
std::vector<fs::path> groups_of(const std::string& controller, const fs::path& membership,
                                const fs::path& mount) {
  std::vector<fs::path> groups;
  std::ifstream lines(membership);
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    if (!controllers.empty() && !has(split(controllers, ","), controller)) continue;
    const fs::path top = controllers.empty() ? mount : mount / controller;
    for (fs::path group = fs::path(path).relative_path(); !group.empty();
         group = group.parent_path())
      groups.push_back(top / group);
    groups.push_back(top);
  }
  return groups;
}

// 0 for "max", and for a file that is not there.
double first_number(const fs::path& file) {
  double number = 0;
  std::ifstream(file) >> number;
  return number;
}

double bytes_in_use(const fs::path& group) {
  std::ifstream statistics(group / "memory.stat");
  const Strings counted = fs::exists(group / "memory.max") ? Strings{"anon", "shmem"}
                                                           : Strings{"total_rss", "total_shmem"};
  double sum = 0, bytes = 0;
  for (std::string key; statistics >> key >> bytes;) sum += has(counted, key) ? bytes : 0;
  return sum;
}

}  // namespace

GroupLimits group_limits(const fs::path& membership, const fs::path& mount) {
  constexpr double none = std::numeric_limits<double>::infinity();
  GroupLimits limits{.cores = none, .free_bytes = none};
  for (const auto& group : groups_of("cpu", membership, mount)) {
    double quota = first_number(group / "cpu.cfs_quota_us"),
           period = first_number(group / "cpu.cfs_period_us");
    if (quota <= 0) std::ifstream(group / "cpu.max") >> quota >> period;
    if (quota > 0 && period > 0) limits.cores = std::min(limits.cores, quota / period);
  }
  for (const auto& group : groups_of("memory", membership, mount)) {
    for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
      if (const double limit = first_number(group / file); limit > 0)
        limits.free_bytes = std::min(limits.free_bytes, limit - bytes_in_use(group));
    }
  }
  return limits;
}

}  // namespace gpulab
