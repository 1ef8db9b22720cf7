// OpenACC's directives become plain calls, and the code that they govern stays where it is.
#pragma once

#include "emulator/rewrite/directives/source.hpp"

namespace gpulab {

class OpenaccRewriter {
 public:
  explicit OpenaccRewriter(DirectiveSource& source) : source_(source), tokens_(source.tokens) {}

  // Directives must come in the order of the file.
  void rewrite(std::size_t at, const Directive& directive, bool is_in_function);

 private:
  // A compute construct or a loop around the directive at hand.
  struct Enclosing {
    std::size_t end = 0;
    gpulab_construct compute = gpulab_parallel;
    int levels = 0;  // of parallelism that it and the loops around it have taken
  };

  void add_clauses(std::size_t at, const Directive& directive, Calls& calls);
  void add_region(std::size_t at, const Directive& directive, gpulab_construct compute,
                  Calls& calls);
  bool add_loop(std::size_t at, const Directive& directive, Calls& calls);
  void add_host_data(std::size_t at, const Directive& directive, Calls& calls);
  int flags_of_loop(const Directive& directive) const;

  DirectiveSource& source_;
  const Tokens& tokens_;
  std::vector<Enclosing> enclosing_;
};

}  // namespace gpulab
