#include "plugin/lab.hpp"

#include <array>
#include <cmath>

#include "base/units.hpp"

namespace gpulab {

std::string name_of(ParamType type) {
  return std::array{"integer", "real", "choice", "file"}.at(static_cast<std::size_t>(type));
}

std::string name_of(Role role) {
  return std::array{"in", "out", "zeroed out", "in-out", "scratch"}.at(
      static_cast<std::size_t>(role));
}

std::string name_of(Backend backend) {
  return std::array{"serial", "openmp", "cuda", "openacc"}.at(static_cast<std::size_t>(backend));
}

std::string name_of(Memory memory) {
  return std::array{"host", "pinned", "device"}.at(static_cast<std::size_t>(memory));
}

std::string ParamSpec::valid_values() const {
  if (type == ParamType::choice) return "one of " + join(choices);
  if (type == ParamType::file) return "a file";
  if (type == ParamType::real) return fmt::format("a number from {:g} to {:g}", low, high);
  return fmt::format(
      "{} from {} to {}",
      multiple_of > 1 ? fmt::format("a multiple of {}", multiple_of) : "a whole number",
      format_count(std::llround(low)), format_count(std::llround(high)));
}

Strings Lab::settable() const {
  Strings names;
  for (const auto& param : params) {
    if (param.use != ParamUse::derived) names.push_back(param.name);
  }
  return names;
}

}  // namespace gpulab
