#include <regex>

#include "support/support.hpp"

namespace gpulab {
namespace {

// Writes each block that follows a file's name, then runs the shell blocks. None may end with more
// than `worst_status`.
void follow(const Desk& desk, const std::string& page, int worst_status = 0) {
  const Strings lines = lines_of(read_file(source_path("docs") / page));
  std::string script =
      fmt::format("PATH=$0:$PATH\ntrap 'test $? -le {} || exit 9' ERR\nset -x\n", worst_status);
  for (std::size_t at = 2; at < lines.size(); ++at) {
    if (!lines[at].starts_with("```") || lines[at] == "```") continue;
    std::string block;
    for (std::size_t inner = at + 1; lines.at(inner) != "```"; ++inner)
      block += lines[inner] + '\n';
    if (lines[at] == "```sh") script += block;
    if (lines[at] != "```sh") desk.write(replace_all(lines[at - 2], "`", ""), block);
  }
  Command command{{"bash", "-c", script, install_prefix() / "bin"}, desk / "", desk.environment};
  command.environment.insert(
      {{"GPULAB_NVCC", has_gpu() ? "nvcc" : "none"}, {"HOME", desk / "home"}});
  const Finished done = run_command(command, 800);
  EXPECT_TRUE(done.ok()) << done.output;
}

TEST(Manual, TheStudentsPathWorksAsPrinted) {
  if (!fs::exists(install_prefix() / "bin/gpulab-gui")) GTEST_SKIP() << "this test needs Qt";
  for (const char* page : {"student.md", "student.zh.md"}) {
    const Desk desk;
    follow(desk, page, 1);  // the starters fail
    EXPECT_TRUE(fs::exists(desk / "vecadd/report.pdf") &&
                fs::exists(desk / "vecadd/vecadd-submission.zip"));
  }
}

TEST(Manual, ChartsReportsAndLanguagesWorkAsPrinted) {
  if (!fs::exists(install_prefix() / "bin/gpulab-gui") || !find_program("pandoc"))
    GTEST_SKIP() << "this test needs Qt and pandoc";
  const Desk desk;
  fs::create_symlink(source_path("examples"), desk / "examples");
  for (const char* page : {"charts.md", "reports.md", "languages.md"}) follow(desk, page);
  for (const char* made : {"scaling.svg", "report.docx", "course/de.po"})
    EXPECT_TRUE(fs::exists(desk / made)) << made;
}

TEST(Manual, AWholeProgramIsCheckedAsPrinted) {
  const Desk desk;
  follow(desk, "own-program.md");
  const std::string verdict = desk.gpulab({"check", "add.cu", "--", "1000"}).out;
  const std::string page = read_file(source_path("docs/own-program.md"));
  const Strings lines = lines_of(verdict.substr(verdict.find("add.cu:")));
  for (std::size_t l = 0; l < 3; ++l) EXPECT_THAT(page, HasSubstr(lines.at(l)));
}

TEST(Manual, TheProfileIsAsPrinted) {
  Desk desk;
  desk.environment["GPULAB_NVCC"] = "none";
  const std::string page = read_file(source_path("docs/profile.md"));
  const std::size_t code = page.find("__global__");
  desk.write("tiled.cu", page.substr(code, page.find("```", code) - code));
  const std::string printed = desk.gpulab({"profile", "tiled.cu", "--lab", "matmul", "--gpu",
                                           "h100", "--on", "emulator", "--no-rungs"})
                                  .out;
  EXPECT_THAT(page, HasSubstr(printed.substr(0, printed.find("\n\n  count"))));
}

TEST(Manual, TheInstructorsPathWorksAsPrinted) {
  const Desk desk;
  follow(desk, "instructor.md");
  EXPECT_THAT(read_file(desk / "grades/grades.csv"),
              AllOf(HasSubstr("right,10,"), HasSubstr("untouched,0,")));
}

TEST(Manual, TheAuthoringGuideWorksAsPrinted) {
  const Desk desk;
  follow(desk, "authoring.md");
  EXPECT_THAT(read_file(desk / "gradient.zip"),
              HasSubstr("gradient-lab/gradient/starters/openacc.cpp"));
}

Strings matches_in(const std::string& text, const char* pattern) {
  const std::regex expression(pattern);
  return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1),
          std::sregex_token_iterator()};
}

TEST(Manual, NamesEveryCommandAndFlag) {
  const std::string page = read_file(source_path("docs/commands.md")) + " --help --output --jobs";
  const Strings commands = matches_in(Desk().gpulab({"--help"}).out, "\n  ([a-z]+)  ");
  EXPECT_GT(commands.size(), 10);
  for (const auto& command : commands) {
    EXPECT_THAT(page, HasSubstr('`' + command));
    for (const auto& flag : matches_in(Desk().gpulab({command, "--help"}).out, "(--[a-z-]+)"))
      EXPECT_TRUE(mentions(page, flag)) << flag;
  }
}

TEST(Manual, EveryLinkLeadsSomewhere) {
  Strings pages = files_under("docs", 1);
  pages.emplace_back("../README.md");
  for (const auto& name : pages) {
    const fs::path page = source_path("docs") / name;
    for (const auto& link : matches_in(read_file(page), R"(\]\(([^)#:]+)[#)])"))
      EXPECT_TRUE(fs::exists(page.parent_path() / link)) << page << ": " << link;
  }
}

}  // namespace
}  // namespace gpulab
