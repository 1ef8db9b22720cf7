#include "toolchain/build_job.hpp"

#include "support/support.hpp"
#include "toolchain/dependency_file.hpp"

namespace gpulab {
namespace {

BuildCommand shell_step(const std::string& script, bool quiet = false) {
  return {.arguments = {"sh", "-c", script}, .quiet = quiet};
}

BuildOutput run_stages(std::vector<BuildStage> stages) {
  return run_build(
      {.stages = std::move(stages), .files = {{"module.so", ""}}, .source_folder = "/"});
}

}  // namespace

TEST(BuildJob, RunsTheCommandsOfAStageAtOnceAndKeepsTheirOrder) {
  // The first command cannot end before the second has printed.
  const BuildOutput output =
      run_stages({{shell_step("mkfifo pipe")},
                  {shell_step("cat pipe; echo first"), shell_step("echo second; : > pipe")},
                  {shell_step("echo third")}});
  EXPECT_TRUE(output.succeeded);
  EXPECT_EQ(output.messages, "first\nsecond\nthird\n");
}

TEST(BuildJob, KeepsMessagesUpToTheFirstFailure) {
  const BuildOutput output = run_stages(
      {{shell_step("echo a"), shell_step("echo b; exit 1"), shell_step("echo c; exit 1")},
       {shell_step("echo d")}});
  EXPECT_FALSE(output.succeeded);
  EXPECT_EQ(output.messages, "a\nb\n");
}

TEST(BuildJob, HearsAQuietCommandOnlyIfItFails) {
  EXPECT_EQ(run_stages({{shell_step("echo a", true), shell_step("echo b; exit 1", true)}}).messages,
            "b\n");
}

TEST(BuildJob, SaysTheSameInASandboxAndStartsOnlyOne) {
  const std::vector<BuildStage> stages = {
      {{.arguments = {"printf", "[%s]", "it's", "$HOME `a` *", "", "a\nb"}}},
      {shell_step("echo hushed", true), shell_step("echo heard; exit 1", true)},
      {shell_step("echo too late")}};
  int sandboxes = 0;
  const Confine confine = [&](const Command& command, const std::vector<fs::path>&) {
    ++sandboxes;
    return command;
  };
  const BuildOutput output =
      run_build({.stages = stages, .source_folder = "/", .confine = confine});
  EXPECT_FALSE(output.succeeded);
  EXPECT_EQ(output.messages, "[it's][$HOME `a` *][][a\nb]heard\n");
  EXPECT_EQ(output.messages, run_stages(stages).messages);
  EXPECT_EQ(sandboxes, 1);
}

TEST(DependencyFile, UndoesTheEscapesOfMake) {
  EXPECT_THAT(parse_dependency_file("main.o: main.cpp beside/a\\ $$\\#:b.h \\\n /usr/c.h\n"),
              ElementsAre("main.cpp", "beside/a $#:b.h", "/usr/c.h"));
  EXPECT_THAT(parse_dependency_file("main.o : main.cu \\\n    beside/a\\ $#.h\n"),
              ElementsAre("main.cu", "beside/a $#.h"));
}

}  // namespace gpulab
