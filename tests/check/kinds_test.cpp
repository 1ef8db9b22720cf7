#include "evidence/kinds.hpp"

#include <regex>
#include <set>

#include "support/support.hpp"

namespace gpulab {
namespace {

// A sample expects the kinds in its first line, a lab those of its mistakes, and a test those that
// it names.
std::set<std::string> kinds_that_are_expected() {
  std::set<std::string> kinds;
  const auto take = [&](const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    for (std::sregex_token_iterator match(text.begin(), text.end(), expression, 1), end;
         match != end; ++match)
      kinds.insert(replace_all(match->str(), "_", "-"));
  };
  for (const auto& [folder, depth] : {std::pair{"tests/data/submissions", 3},
                                      {"tests/data/programs/wrong", 1},
                                      {"tests/data/directives", 2},
                                      {"tests/data/whole", 1}}) {
    for (const auto& name : files_under(folder, depth))
      take(lines_of(read_file(source_path(folder) / name)).at(0), " ([a-z-]+)(?!.*:)");
  }
  for (const auto& name : files_under("labs", 2)) {
    if (name.ends_with("lab.yaml"))
      take(read_file(source_path("labs") / name), "\\.c[up]+: ([a-z-]+)\n");
  }
  for (const char* test : {"check/files_test.cpp", "check/rules_test.cpp", "check/traits_test.cpp",
                           "course/grading/verdict_test.cpp", "program/check_program_test.cpp",
                           "runner/forms_test.cpp"})
    take(read_file(source_path("tests") / test), "\\bKind::(\\w+)");
  return kinds;
}

TEST(Kinds, EachIsEarnedByATest) {
  const auto expected = kinds_that_are_expected();
  for (const Kind kind : all_kinds) EXPECT_TRUE(expected.contains(name_of(kind))) << name_of(kind);
}

TEST(Kinds, EachIsInTheManual) {
  const std::string pages =
      read_file(source_path("docs/checking.md")) + read_file(source_path("docs/emulator.md")) +
      read_file(source_path("docs/directives.md")) + read_file(source_path("docs/own-program.md"));
  for (const Kind kind : all_kinds)
    EXPECT_TRUE(mentions(pages, '`' + name_of(kind) + '`')) << name_of(kind);
}

}  // namespace
}  // namespace gpulab
