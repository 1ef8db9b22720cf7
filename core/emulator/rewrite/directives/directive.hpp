// One line of `#pragma acc` or `#pragma omp`, taken apart.
#pragma once

#include <optional>

#include "emulator/rewrite/tokens.hpp"

namespace gpulab {

using Names = std::initializer_list<std::string_view>;

// [lower:length]. Either may be empty.
struct Bounds {
  std::string lower, length;
};

// `a`, `grid.cells` or `a[0:n][0:m]`
struct ListItem {
  std::string base;
  std::string root;  // the first name in it
  std::vector<Bounds> bounds = {};
};

struct Clause {
  std::string name;
  // What stands before each colon, as in `reduction(+: sum)` and `wait(devnum: 1: queues: 2)`.
  std::vector<std::string> modifiers = {};
  std::vector<std::string> arguments = {};

  std::vector<ListItem> items() const;
  bool has_modifier(std::string_view word) const;
};

struct Directive {
  explicit Directive(const Token& line);

  // The directive's own words count as clauses, since `wait(1)` is both.
  const Clause* find(std::string_view name) const;
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool has_any(Names names) const;
  bool starts_with(std::string_view name) const {
    return !clauses.empty() && clauses[0].name == name;
  }
  // Whether a statement belongs to it.
  bool has_statement() const;
  bool has_loop() const;
  // How many of the nested loops that follow are its own. None if it is not a plain number.
  std::optional<int> loop_depth() const;

  bool is_openacc = false;
  std::vector<Clause> clauses;
};

}  // namespace gpulab
