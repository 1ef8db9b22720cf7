// Whole programs, on the emulator and on a GPU. Beside each right one is what it printed on an
// H200.
#include "check/collect/sanitizer.hpp"
#include "support/emulated_program.hpp"
#include "toolchain/compilers.hpp"

namespace gpulab {
namespace {

Strings programs() {
  Strings files = files_under("tests/data/programs", 2);
  std::erase_if(files, [](const std::string& file) { return !file.ends_with(".cu"); });
  return files;
}

class Program : public testing::TestWithParam<std::string> {
 protected:
  // Its main is called from a lab's function.
  void emulate() {
    desk.write("helpers.cuh", read_file(file.parent_path() / "../helpers.cuh"));
    const std::string text = replace_all(read_file(file), "../helpers", "helpers");
    const auto run =
        EmulatedProgram(desk, "program.cu", EmulatedProgram::calling_main(text), Backend::cuda)
            .run();
    EXPECT_FALSE(run.why_skipped);
    seen = run.seen;
    printed = run.printed;
  }

  std::string recorded() const { return read_file(fs::path(file).replace_extension(".txt")); }

  const fs::path file = source_path("tests/data/programs") / GetParam();
  const bool is_right = GetParam().starts_with("right");
  Desk desk;
  Diagnoses seen;
  std::string printed;
};

TEST_P(Program, OnTheEmulator) {
  emulate();
  Strings kinds;
  for (const Diagnosis& diagnosis : seen) {
    // Some right programs make calls that fail, to print the errors.
    const bool is_refusal = diagnosis.weight == Weight::refused_call ||
                            diagnosis.kind == Kind::bad_launch || diagnosis.kind == Kind::bad_free;
    if (is_right && (diagnosis.weight == Weight::note || is_refusal)) continue;
    EXPECT_TRUE(diagnosis.place) << in_words(diagnosis.seen);
    EXPECT_FALSE(is_right) << in_words(diagnosis.seen);
    kinds.push_back(name_of(diagnosis.kind));
  }
  if (is_right) {
    EXPECT_EQ(printed, recorded());
  } else {
    EXPECT_THAT(kinds,
                testing::IsSupersetOf(split(split(lines_of(read_file(file))[0], ":").at(1), " ")));
  }
}

TEST_P(Program, OnAGpuAgreesWithTheEmulator) {
  SKIP_WITHOUT_GPU();
  const std::string binary = desk / "program";
  const Finished built = run_command(
      {{cuda_compiler().path, "-std=c++20", "-arch=native", "-lineinfo", "--extended-lambda", "-w",
        "-rdc=true", "-Xcompiler=-fopenmp", file, "-lcublas", "-lcurand", "-o", binary}});
  ASSERT_TRUE(built.ok()) << built.output;
  if (is_right) {
    EXPECT_EQ(run_command({{binary}}).output, recorded());
    return;
  }
  emulate();
  using enum Kind;
  const std::map<SanitizerTool, std::vector<Kind>> kinds_of_tool = {
      {SanitizerTool::memcheck,
       {out_of_bounds, use_after_free, misaligned, host_pointer, null_pointer, assertion,
        device_pointer, bad_launch}},
      {SanitizerTool::racecheck, {shared_race, not_waited}},
      {SanitizerTool::synccheck, {divergent_barrier, warp_mask}},
      {SanitizerTool::initcheck, {uninitialized_read}}};
  for (const SanitizerTool tool : sanitizer_tools) {
    const Finished run = run_command({{cuda_folder() / "bin/compute-sanitizer", "--tool",
                                       name_of(tool), "--report-api-errors", "no", binary}});
    if (!read_sanitizer_output(tool, run.output, file)) continue;
    RecordProperty("sanitizer", name_of(tool));
    EXPECT_TRUE(std::ranges::any_of(seen, [&](const Diagnosis& diagnosis) {
      return has(kinds_of_tool.at(tool), diagnosis.kind);
    })) << run.output;
    break;  // after a fault the other tools report its consequences
  }
}

INSTANTIATE_TEST_SUITE_P(All, Program, testing::ValuesIn(programs()), test_name);

}  // namespace
}  // namespace gpulab
