#pragma once

#include <map>
#include <string>

#include "base/text.hpp"

namespace gpulab {

// Puts each value in the place of its {name}. What a value holds is not looked at again.
std::string fill_in(std::string_view text, const std::map<std::string, std::string>& values);

// The labels and captions of charts and tables, looked up by their English. A report's template may
// replace any.
class Words {
 public:
  Words() = default;
  explicit Words(std::map<std::string, std::string> replacements)
      : replacements_(std::move(replacements)) {}

  std::string operator()(const std::string& english,
                         const std::map<std::string, std::string>& values = {}) const {
    const auto found = replacements_.find(english);
    return fill_in(found == replacements_.end() ? english : found->second, values);
  }

 private:
  std::map<std::string, std::string> replacements_;
};

}  // namespace gpulab
