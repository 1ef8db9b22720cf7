#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace gpulab {

// Ordered, so that parameters keep the order in which the lab declares them.
using Json = nlohmann::ordered_json;

// Students' text may be in any encoding: bytes that are not UTF-8 become U+FFFD.
std::string dump(const Json& value, int indent = -1);
// The text as it comes back from there, without carriage returns or a byte order mark.
std::string as_kept_in_json(const std::string& text);

template <class T>
std::optional<T> optional_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? std::nullopt
                                                   : std::optional<T>(found->get<T>());
}

}  // namespace gpulab
