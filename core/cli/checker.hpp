#pragma once

#include "check/check.hpp"
#include "cli/named_code.hpp"
#include "remote/client/jobs.hpp"

namespace gpulab {

// Checks tasks here or on a host, and saves the verdicts in their workspace.
class Checker {
 public:
  using TakeVerdict = std::function<void(const remote::TaskVerdict&)>;

  Checker(std::optional<remote::Host> host, bool only_changed)
      : host_(std::move(host)), only_changed_(only_changed) {}

  // `take` gets them in the order of the files.
  void check(const NamedFiles& chosen, CheckOptions options, const TakeVerdict& take) const;

 private:
  void check_afresh(const NamedFiles& chosen, const CheckOptions& options,
                    const TakeVerdict& take) const;

  std::optional<remote::Host> host_;
  bool only_changed_;
  mutable std::optional<Machine> machine_;
};

}  // namespace gpulab
