#pragma once

#include <memory>
#include <set>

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
    if (found == replacements_.end()) return tr(english, values);
    used_->insert(english);
    return fill_in(found->second, values);
  }

  // A lab's parameter keeps the name that its config has.
  std::string setting(const std::string& name) const {
    const bool is_ours = name == msgid("threads") || name == msgid("gpus");
    return is_ours || replacements_.contains(name) ? (*this)(name) : name;
  }

  // The keys that neither this nor a copy of it has been asked for.
  Strings unused_keys() const {
    Strings keys;
    for (const auto& [english, replacement] : replacements_) {
      if (!used_->contains(english)) keys.push_back(english);
    }
    return keys;
  }

 private:
  GapValues replacements_;
  std::shared_ptr<std::set<std::string>> used_ = std::make_shared<std::set<std::string>>();
};

}  // namespace gpulab
