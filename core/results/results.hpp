#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/json.hpp"
#include "base/text.hpp"
#include "machine/machine.hpp"
#include "results/statistics.hpp"
#include "results/timeline.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {

enum class Status : std::uint8_t { ok, wrong, crashed, timeout, build_failed, skipped };
std::string name_of(Status status);
inline bool is_failure(Status status) { return status != Status::ok && status != Status::skipped; }

// The work in one call.
struct Work {
  double flops = 0, bytes = 0, units = 0;
};

// How far a right output is from the reference.
struct Deviation {
  double absolute = 0;    // of the worst element
  double relative = 0;    // the same, over the largest expected value
  double ulps = 0;        // the same, in units in the last place of that value; 0 for integers
  double of_allowed = 0;  // the largest share of its allowed error that an element uses
  double differing = 0;   // the share of elements that are not the reference's value
};

struct Measurement {
  std::string variant;
  Json params = Json::object();
  std::optional<int> threads, gpus;
  std::size_t machine = 0;
  Status status = Status::skipped;
  std::string reason;

  // Only where the status is ok.
  std::string ran_on;  // cpu or gpu
  bool pinned = false;
  Work work;
  std::optional<double> traffic;  // the bytes of global memory that its kernels ask for
  std::optional<Figure> total, kernel, h2d, d2h, gpu_busy;
  std::optional<double> first_call, until_return;
  std::optional<Deviation> error;
  Timeline timeline;
  std::string no_trace;   // why a GPU variant has only a total
  std::string suspect;    // why the time cannot be true; it then gives no speedup
  std::string held_back;  // by which setting of the environment, and how
  Strings saved;          // files, relative to the results file

  bool disturbed = false;  // by another program on the GPU. A time is then suspect too.
  Json notes = Json::object();
  std::string output;

  bool on_gpu() const { return ran_on == "gpu"; }
  // Its status, or "suspect" or "disturbed" for a time that does not count. In English.
  std::string standing() const;
  // Equal for the same variant and settings, whatever the machine.
  std::string key() const;
  // The parameters with `threads` and `gpus`.
  Json settings() const;
};

struct VariantRecord {
  std::string name, help, backend, buffers, compiler, flags;
  std::string file, source;  // of a student's
  FileHashes files;          // of that file and those that it needs, by their paths from its folder
  std::string code_hash;     // of all that its verdict depends on: its headers and the plugin too
  // Its place among the lab's variants, then the students' files. It gives the colour.
  int rank = -1;
  std::string below;        // the rung that it builds on
  int tensor_products = 0;  // on tensor cores, for each of the lab's
};

// What a lab's outputs hold, which decides the peak that applies and how errors are told.
enum class OutputType : std::uint8_t { f32, f64, integer };

struct Results {
  std::string lab, title, baseline, created, version;
  std::uint64_t seed = 0;
  bool complete = true;
  bool is_example = false;  // it comes with gpulab, and was not measured by its user
  OutputType element = OutputType::f32;
  std::string unit;  // what Work::units counts
  Strings knobs;     // the params that do not change the problem
  Json config = Json::object(), data_files = Json::object();
  std::vector<Machine> machines;
  std::vector<VariantRecord> variants;
  std::vector<Measurement> measurements;
  fs::path file;  // where it was read from; not stored

  // In the user's language, if its lab has it so.
  std::string shown_title() const;
  // The params that say which problem was solved.
  Json problem_of(const Measurement& measurement) const;
  // In the order of the run.
  Strings variant_names() const;
  // Complete, with no failure and no time that cannot be true.
  bool all_right() const;
  bool is_disturbed() const;
};

inline constexpr int results_format = 1;

void to_json(Json& json, const Measurement& measurement);
void from_json(const Json& json, Measurement& measurement);

std::string results_text(const Results& results);
// Both throw, with the cause, for a truncated, foreign or newer file.
Results parse_results(std::string_view text, const std::string& name);
Results read_results(const fs::path& file);
// Of the finished runs in a folder, the newest at each choice of lab and settings, oldest first.
std::vector<Results> finished_runs(const fs::path& folder);
// The same, but it throws if there is none.
std::vector<Results> newest_runs(const fs::path& folder);

}  // namespace gpulab
