// Whether the result of a case that passed came from the GPU.
#pragma once

#include "check/diagnose/rules.hpp"

namespace gpulab {

enum class Author : std::uint8_t {
  gpu,
  host,
  // The host wrote the output, but had enough from the GPU to make it of: it may only have copied
  // it, or added up partial sums.
  unknown,
};

Author author_of(const evidence::Authorship& output);
// For an output whose author is the host.
Diagnosis diagnose_hosts_work(const evidence::Authorship& output, const Place& upload);
// From the share of the result that is right when nothing runs on the GPU.
std::optional<Diagnosis> diagnose_idle_call(double share_right, Backend backend);

}  // namespace gpulab
