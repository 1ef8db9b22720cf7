#pragma once

#include "toolchain/build_job.hpp"

namespace gpulab {

struct CachedBuild {
  fs::path file;  // in the cache; empty if the build failed
  std::string messages;
  bool was_cached = false;
  std::string machine_failure = {};
  bool timed_out = false;
};

// Runs the job, unless the cache holds an intact result of it for the headers that are on disk now.
// `setting` is whatever else decides the result, such as the compilers' versions. An empty `cache`
// is the user's.
CachedBuild build_through_cache(const BuildJob& job, const Strings& setting, fs::path cache = {});

}  // namespace gpulab
