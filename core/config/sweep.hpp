// The values that a config or lab.yaml gives to parameters, and the points that they make.
#pragma once

#include <vector>

#include "base/json.hpp"
#include "config/yaml.hpp"
#include "plugin/lab.hpp"

namespace gpulab {

inline constexpr std::size_t max_measurements = 100'000;
[[noreturn]] void fail_too_many(const Yaml& node);

// Runs `parse` on the node's text, and points any complaint at the node.
template <class F>
auto read_number(const Yaml& node, std::string_view what, F parse) {
  const std::string& text = node.as_text(what);
  try {
    return parse(text);
  } catch (const Error& error) {
    node.fail("{}: {}", what, error.what());
  }
}

// A parameter that is no lab's, such as `threads`.
ParamSpec whole_number(std::string name, double low, double high);

Json read_value(const Yaml& node, const ParamSpec& spec);
// One value, a list, or {from, to, times} or {from, to, step}. Repeats are dropped.
std::vector<Json> read_values(const Yaml& node, const ParamSpec& spec);

struct Axis {
  std::string name;
  std::vector<Json> values;
  const Yaml* written;
};
using Axes = std::vector<Axis>;

// A map from the lab's parameters, or the `extra` ones, to their values.
Axes read_axes(const Yaml& node, const Lab& lab, const std::vector<ParamSpec>& extra = {});
// In a lab of several functions: the axes with one for the function, of those among `defined` that
// they name, or of all these if they name none. It may have no values.
Axes with_functions(Axes axes, const Lab& lab, const Strings& defined, const Yaml& written);
std::string function_of(const Lab& lab, const Json& params);
// Every combination, the last axis fastest. Past the limit it fails before it makes any.
std::vector<Json> cross(const Axes& axes);

// The parameters that say which problem it is, in the lab's order, with defaults for those not
// given.
Json complete_problem(const Lab& lab, const Json& given);

}  // namespace gpulab
