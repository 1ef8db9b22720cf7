#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/process.hpp"
#include "results/results.hpp"

namespace gpulab {

using testing::AllOf, testing::ElementsAre, testing::HasSubstr, testing::Not;

inline fs::path source_path(const fs::path& name) { return fs::path(GPULAB_SOURCE) / name; }
inline fs::path test_labs() { return install_prefix() / "tests/labs"; }
inline Results example(const std::string& name) {
  return read_results(source_path("examples") / (name + ".json"));
}
inline Strings shipped_labs() {
  return {"vecadd", "transpose", "matmul", "reduce", "scan",    "histogram",
          "blur",   "softmax",   "julia",  "jacobi", "addconst"};
}
bool has_gpu();
// The files under a folder of the source tree whose paths from there have `depth` parts.
Strings files_under(const fs::path& folder, int depth);
// Names a test after its parameter.
inline std::string test_name(const testing::TestParamInfo<std::string>& info) {
  return replace_all(replace_all(replace_all(info.param, "/", "_"), ".", "_"), "-", "_");
}

// The lines that have four English words in a row, outside backticks.
std::string english_in(const std::string& text);

// What `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

// A folder in which the gpulab command is run as a user would.
class Desk {
 public:
  struct Reply {
    int status = 0;
    std::string out, err;
  };

  Command command(const Strings& arguments) const;
  Reply gpulab(const Strings& arguments) const;
  // What `gpulab check --json` says of the first task.
  Json check(Strings arguments) const;
  // Runs a config, and reads its results.
  Results run(const std::string& config, int expected_status = 0) const;
  fs::path write(const fs::path& name, std::string_view text) const;
  fs::path operator/(const fs::path& name) const { return folder_ / name; }

  std::map<std::string, std::string> environment = {
      {"GPULAB_PATH", test_labs()}, {"GPULAB_CACHE", install_prefix() / "tests/cache"}};

 private:
  TempFolder folder_;
};

}  // namespace gpulab

#define SKIP_WITHOUT_GPU() \
  if (!gpulab::has_gpu()) GTEST_SKIP() << "this test needs an NVIDIA GPU"
