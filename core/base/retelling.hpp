#pragma once

#include <optional>

#include "base/gaps.hpp"
#include "base/po_file.hpp"

namespace gpulab {

// Translates English that is filled in already, by finding the messages that it was made from.
class Retelling {
 public:
  void add(const PoFile& catalog);
  // What no message accounts for stays as it is.
  std::string of(std::string_view english) const;

 private:
  struct Pattern {
    Gaps english, translation;
    std::size_t weight;     // how much text it has outside its gaps
    bool is_count = false;  // as "{} cores", which only a number may go into
  };

  std::optional<std::string> of_one_message(std::string_view english) const;
  std::string of_line(std::string_view line) const;
  std::string separator_for(std::string_view english) const;

  std::vector<Pattern>
      patterns_;  // the weightiest first, since they are the least likely by chance
  GapValues separators_;
};

}  // namespace gpulab
