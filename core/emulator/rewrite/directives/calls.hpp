// The text of the calls in <gpulab/emulator/parts/directives.h>.
#pragma once

#include <gpulab/emulator/parts/directives.h>

#include "emulator/rewrite/directives/statements.hpp"

namespace gpulab {

enum class Language : bool { c, cpp };

class Calls {
 public:
  explicit Calls(Language language) : language_(language) {}

  // The construct is left with the block that this stands in. `number` makes its guard's name.
  void enter(gpulab_construct construct, std::size_t number);
  void give(gpulab_setting setting, const std::string& value);
  void give_flags(int flags);
  void item(gpulab_clause clause, const ListItem& item);
  // For variables that no clause names.
  void variables(gpulab_clause clause, const NameSet& names);
  void start() { add("gpulab_start();"); }
  void add(const std::string& code) { text_ += code + ' '; }

  const std::string& text() const { return text_; }

 private:
  std::string item_call(gpulab_clause clause, const std::string& variable,
                        const std::string& place) const;
  std::string place_of(const std::string& name) const;
  std::string type_of(const std::string& variable) const;

  Language language_;
  std::string text_;
};

}  // namespace gpulab
