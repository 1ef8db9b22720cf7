// Whole programs, on the emulator and on a GPU. Beside each right one is what it printed on an
// H200.
#include <regex>

#include "check/observed.hpp"
#include "check/sanitizer.hpp"
#include "plugin/catalog.hpp"
#include "runner/workload.hpp"
#include "support/support.hpp"
#include "toolchain/compilers.hpp"
#include "toolchain/module.hpp"
#include "worker/worker.hpp"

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
    const LabPointer lab = Catalog(ignore_warning).find("vecadd");
    desk.write("helpers.cuh", read_file(file.parent_path() / "../helpers.cuh"));
    const std::string text = replace_all(
        replace_all(read_file(file), "int main()", "void program()"), "../helpers", "helpers");
    const fs::path source =
        desk.write("program.cu", text + lab->signature.text + " { program(); }\n");
    const Module module = build_module({lab->signature,
                                        *find_named(lab->variants, "cuda"),
                                        source,
                                        Purpose::emulating,
                                        {},
                                        Json::object(),
                                        false,
                                        desk / "cache"});
    ASSERT_FALSE(module.file.empty()) << module.messages;
    Problem problem(lab, {{"n", 1}}, {});
    Arena arena;
    const Workload workload(problem, arena);
    Worker worker({module.file, Processor::emulator, Memory::host, 4, 2}, arena);
    SourceLines lines(module.file, source);
    try {
      worker.load();
      worker.bind(workload.slots());
      seen = observe(worker.call(problem, Json::object(), {.watch = true}).events, lines);
    } catch (const Death& death) {
      seen = observe(death.events, lines);
    }
    // A worker under ASan warns, in three lines, when a fiber is left for good.
    printed = std::regex_replace(worker.take_output(),
                                 std::regex("==\\d+==WARNING: ASan is ignoring.*\n.*\n.*\n"), "");
  }

  std::string recorded() const { return read_file(fs::path(file).replace_extension(".txt")); }

  const fs::path file = source_path("tests/data/programs") / GetParam();
  const bool is_right = GetParam().starts_with("right");
  Desk desk;
  Observed seen;
  std::string printed;
};

TEST_P(Program, OnTheEmulator) {
  emulate();
  EXPECT_EQ(seen.unsupported, "");
  Strings kinds;
  for (const auto& finding : seen.findings) {
    if (is_right && (finding.severity == Severity::note || finding.insight == Insight::cuda_error ||
                     finding.kind == "bad-launch"))
      continue;
    EXPECT_TRUE(finding.place) << finding.message;
    EXPECT_FALSE(is_right) << finding.message;
    kinds.push_back(finding.kind);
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
        "-Xcompiler=-fopenmp", file, "-lcublas", "-o", binary}});
  ASSERT_TRUE(built.ok()) << built.output;
  if (is_right) {
    EXPECT_EQ(run_command({{binary}}).output, recorded());
    return;
  }
  emulate();
  const std::map<std::string, Strings> kinds_of_tool = {
      {"memcheck",
       {"out-of-bounds", "use-after-free", "misaligned", "host-pointer", "null-pointer",
        "assertion", "device-pointer"}},
      {"racecheck", {"shared-race"}},
      {"synccheck", {"divergent-barrier", "warp-mask"}},
      {"initcheck", {"uninitialized-read"}}};
  for (const char* tool : {"memcheck", "racecheck", "synccheck", "initcheck"}) {
    const Finished run = run_command({{cuda_folder() / "bin/compute-sanitizer", "--tool", tool,
                                       "--report-api-errors", "no", binary}});
    if (!read_sanitizer_output(tool, run.output, file)) continue;
    RecordProperty("sanitizer", tool);
    EXPECT_TRUE(std::ranges::any_of(seen.findings, [&](const Finding& finding) {
      return has(kinds_of_tool.at(tool), finding.kind);
    })) << run.output;
    break;  // after a fault the other tools report its consequences
  }
}

INSTANTIATE_TEST_SUITE_P(All, Program, testing::ValuesIn(programs()), test_name);

}  // namespace
}  // namespace gpulab
