#include "support/support.hpp"

namespace gpulab {
namespace {

// Runs gpulab with `mount` laid over the desk's folder "disk".
Finished with_disk(const Desk& desk, const Strings& mount, const Strings& arguments) {
  Command command = desk.command(arguments);
  command.environment["TMPDIR"] = desk.write("tmp/keep", "").parent_path();
  Strings words = {"bwrap", "--dev-bind", "/", "/"};
  append(words, mount);
  words.push_back(desk / "disk");
  command.arguments.insert(command.arguments.begin(), words.begin(), words.end());
  return run_command(command);
}

TEST(Disks, AFullOneLosesNoMeasurement) {
  const Desk desk;
  desk.write("disk/keep", "");
  desk.write("sweep.yaml",
             "{lab: faulty, variants: cpu, params: {n: {from: 20, to: 59, step: 1}}}");
  const Finished full = with_disk(desk, {"--size", "16384", "--tmpfs"},
                                  {"run", "sweep.yaml", "-o", "disk/results.json"});
  EXPECT_EQ(full.status, 2);
  const fs::path rescued = list_folder(desk / "tmp").at(0);
  EXPECT_THAT(full.output, AllOf(HasSubstr("No space left"), HasSubstr(rescued)));
  const Results before = read_results(rescued);
  ASSERT_EQ(desk.gpulab({"run", "sweep.yaml", "-o", rescued, "--resume"}).status, 0);
  const Results after = read_results(rescued);
  EXPECT_EQ(after.measurements.size(), 40);
  EXPECT_EQ(after.measurements[0].total->samples, before.measurements.at(0).total->samples);
}

TEST(Disks, AReadOnlyOneIsNamedBeforeAnythingRuns) {
  const Desk desk;
  desk.write("disk/results.json", "earlier");
  for (const Strings& call : {Strings{"run", "faulty", "-o", "disk/results.json"},
                              {"start", "vecadd", "disk"},
                              {"new", "mine", "disk/new"}}) {
    const Finished refused = with_disk(desk, {"--ro-bind", desk / "disk"}, call);
    EXPECT_EQ(refused.status, 2) << call[0];
    EXPECT_THAT(refused.output, AllOf(HasSubstr("cannot write disk/"), HasSubstr("Read-only"),
                                      Not(HasSubstr("n = "))));
  }
}

TEST(Disks, AReadOnlyHomeNeedsNoCache) {
  Desk desk;
  desk.write("disk/keep", "");
  desk.environment.insert({{"HOME", desk / "disk"}, {"XDG_CACHE_HOME", ""}});
  desk.environment["GPULAB_CACHE"] = "";
  const Finished checked = with_disk(
      desk, {"--ro-bind", desk / "disk"},
      {"check", source_path("tests/data/submissions/vecadd/openmp/right.cpp"), "--lab", "vecadd"});
  EXPECT_TRUE(checked.ok()) << checked.output;
}

}  // namespace
}  // namespace gpulab
