#pragma once

#include "base/translation.hpp"

namespace gpulab {

// The labels and captions of charts and tables, looked up by their English: in what a report's
// template replaces, and then in the user's language.
class Words {
 public:
  Words() = default;
  explicit Words(GapValues replacements) : replacements_(std::move(replacements)) {}

  std::string operator()(const std::string& english, const GapValues& values = {}) const {
    const auto found = replacements_.find(english);
    return found == replacements_.end() ? tr(english, values) : fill_in(found->second, values);
  }

  // A lab's parameter keeps the name that its config has.
  std::string setting(const std::string& name) const {
    const bool is_ours = name == msgid("threads") || name == msgid("gpus");
    return is_ours || replacements_.contains(name) ? (*this)(name) : name;
  }

  // The keys that are no text of gpulab's: a lab's parameters, or mistakes.
  Strings foreign_keys() const {
    Strings keys;
    const PoFile messages = replacements_.empty() ? PoFile() : all_messages();
    for (const auto& [english, replacement] : replacements_) {
      if (!messages.entries.contains(english)) keys.push_back(english);
    }
    return keys;
  }

 private:
  GapValues replacements_;
};

}  // namespace gpulab
