// One line of a task's requirement: a count with its bounds, or a fact. No time is among them, so
// no estimate can be required.
#pragma once

#include <optional>
#include <variant>

#include "config/yaml.hpp"
#include "evidence/counts.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

// What the emulator observes of a whole call, beside its counters.
enum class Observed : std::uint8_t {
  // With any build
  threads,
  launches,
  bytes_copied,
  bytes_to_gpu,
  bytes_from_gpu,
  copies_overlap,
  // With a counted one
  active_lanes,
  bank_conflicts,
  shared_lanes,
  shuffles,
  shared_memory,
  constant_memory,
};

using Measure = std::variant<Counter, Observed>;

std::vector<Measure> all_measures();
std::string name_of(const Measure& measure);
// It is true or false: 1 or 0.
bool is_fact(const Measure& measure);
bool needs_counters(const Measure& measure);

struct Condition {
  Measure measure;
  std::optional<double> at_least = {}, at_most = {};
  std::string of = {};  // a variant, of whose count the bounds are shares
};

// The keys of `requirement` that name measures.
std::vector<Condition> read_conditions(const Yaml& requirement, const Lab& lab, Backend backend);

}  // namespace gpulab
