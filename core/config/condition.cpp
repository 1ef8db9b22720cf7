#include "config/condition.hpp"

#include "config/numbers.hpp"
#include "config/sweep.hpp"

namespace gpulab {
namespace {

constexpr std::array observed_names = {"threads",      "launches",       "bytes_copied",
                                       "bytes_to_gpu", "bytes_from_gpu", "copies_overlap",
                                       "active_lanes", "bank_conflicts", "shared_lanes",
                                       "shuffles",     "shared_memory",  "constant_memory"};

void require_observable(const Yaml& node, const Measure& measure, Backend backend,
                        const std::string& owner) {
  if (!needs_gpu(backend))
    node.fail("a requirement is about GPU code, and {} runs on the CPU.", owner);
  if (backend != Backend::cuda && needs_counters(measure))
    node.fail("{} is counted only in CUDA, and {} is in OpenACC.", name_of(measure), owner);
}

std::optional<double> read_bound(const Yaml& bounds, const char* key) {
  const Yaml* node = bounds.find(key);
  if (!node) return std::nullopt;
  if (mentions(node->text, "%") && !bounds.find("of"))
    node->fail("{} of what? Name a variant with \"of\".", node->text);
  const double bound = read_number(*node, key, parse_ratio);
  if (bound < 0) node->fail("{} must not be below 0.", key);
  if (bounds.find("of") && bound >= 10 && !mentions(node->text, "%"))
    node->fail("{0} could be {0}% or {0} times. Write it with a %.", node->text);
  return bound;
}

Condition read_condition(const Measure& measure, const Yaml& node, const Lab& lab) {
  const std::string name = name_of(measure);
  if (is_fact(measure)) {
    return node.as_flag(name) ? Condition{.measure = measure, .at_least = 1}
                              : Condition{.measure = measure, .at_most = 0};
  }
  if (node.kind != Yaml::Kind::map)
    node.fail("{0} needs a bound, as in {0}: {{at_most: 100}} or {{at_least: 100}}.", name);
  node.allow_keys({"at_least", "at_most", "of"}, name);
  Condition condition{.measure = measure,
                      .at_least = read_bound(node, "at_least"),
                      .at_most = read_bound(node, "at_most")};
  if (!condition.at_least && !condition.at_most) node.fail("{} needs at_most or at_least.", name);
  if (condition.at_most && condition.at_least > condition.at_most)
    node.fail("at_least must not be over at_most.");
  if (const Yaml* of = node.find("of")) {
    condition.of = of->as_choice(names_of(lab.variants), lab.name + " has no variant");
    require_observable(*of, measure, find_named(lab.variants, condition.of)->backend, condition.of);
  }
  return condition;
}

}  // namespace

std::vector<Measure> all_measures() {
  std::vector<Measure> all(public_counters.begin(), public_counters.end());
  for (std::size_t o = 0; o < observed_names.size(); ++o)
    all.emplace_back(static_cast<Observed>(o));
  return all;
}

std::string name_of(const Measure& measure) {
  if (const auto* counter = std::get_if<Counter>(&measure)) return name_of(*counter);
  return observed_names.at(static_cast<std::size_t>(std::get<Observed>(measure)));
}

bool is_fact(const Measure& measure) {
  constexpr std::array<Measure, 3> facts = {Observed::copies_overlap, Observed::shared_memory,
                                            Observed::constant_memory};
  return has(facts, measure);
}

bool needs_counters(const Measure& measure) {
  const auto* observed = std::get_if<Observed>(&measure);
  return !observed || *observed >= Observed::active_lanes;
}

std::vector<Condition> read_conditions(const Yaml& requirement, const Lab& lab, Backend backend) {
  std::vector<Condition> conditions;
  for (const Measure& measure : all_measures()) {
    const Yaml* node = requirement.find(name_of(measure));
    if (!node) continue;
    require_observable(*node, measure, backend, "this task");
    conditions.push_back(read_condition(measure, *node, lab));
  }
  if (conditions.empty())
    requirement.fail("a requirement needs a count or a fact, such as copies_overlap: true.");
  return conditions;
}

}  // namespace gpulab
