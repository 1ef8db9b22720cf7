// The review page, the leaderboard, and answers that are alike.
#include "course/grading/pages/copies.hpp"
#include "course/grading/pages/leaderboard.hpp"
#include "course/grading/pages/likeness.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

TEST(ReviewPage, ShowsFindingsAtTheirLinesAndKeepsAStudentsMarkupAsText) {
  Classroom room;
  room.set_lab_file("{cases: {n: 256}, hidden: {n: 257}, tasks: {cuda: }}");
  const fs::path student = "class/<img src=x> $(it's)";
  room.write(student / "cuda.cu", "#include \"inc/add.cuh\" // <script>\n");
  room.write(student / "inc/add.cuh", replace_all(room.sample("cuda/right.cu"), "if (i < n)", ""));
  room.write(student / "notes.md", "</pre><script>alert(1)</script>");
  room.write(student / "report.html", "<script>alert(2)</script>");
  ASSERT_EQ(room.grade().status, 0);
  const std::string page = read_file(room / "out/review.html");
  EXPECT_THAT(page, AllOf(Not(HasSubstr("<script")), Not(HasSubstr("<img src=x")),
                          HasSubstr("&lt;script&gt;alert(1)"),
                          HasSubstr("Hidden cases that fail: n = 257")));
  EXPECT_THAT(page, testing::ContainsRegex(
                        "<li class=\"marked\">[^<]*z\\[i\\] = [^<]*<p class=\"finding error\">"));
  EXPECT_THAT(read_file(room / "out/copies/documents" / student.filename() / "report.html"),
              AllOf(HasSubstr("<iframe sandbox"), Not(HasSubstr("<script"))));

  const std::string opening = "<pre class=\"command\">";
  const std::size_t start = page.find(opening) + opening.size();
  std::string command = page.substr(start, page.find("</pre>", start) - start);
  for (const auto& [entity, character] : {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&#39;", "'"}})
    command = replace_all(command, entity, character);
  const Finished run =
      run_command({{"bash", "-c", "PATH=$0:$PATH; " + command, install_prefix() / "bin"},
                   "/",
                   room.environment});
  EXPECT_THAT(run.output, HasSubstr("Hidden cases that fail: n = 257")) << command;
}

TEST(Leaderboard, RanksAliasesAndHoldsNoName) {
  Task task;
  task.name = "cuda";
  task.speed = SpeedGoal{.against = "best"};
  const auto entry = [](const char* alias, double ratio, bool by_hand = false) {
    const SpeedRecord speed{.ratio = ratio, .sizes = {{"n = 1", 1 / ratio, ratio}}};
    return Grade{.student = {.name = "Secret", .label = "Secret"},
                 .parts = {{.task = "cuda", .by_hand = by_hand, .ratio = ratio}},
                 .alias = alias,
                 .record = {{"cuda", {.speed = speed}}}};
  };
  const std::string page = leaderboard_page(
      "lab", {task},
      {entry("slow", 0.5), entry("<b>fast", 2), entry("", 7.77), entry("replaced", 9, true)});
  EXPECT_LT(page.find("&lt;b&gt;fast"), page.find("slow"));
  EXPECT_THAT(page, AllOf(HasSubstr("slow"), Not(HasSubstr("Secret")), Not(HasSubstr("7.77")),
                          Not(HasSubstr("replaced"))));
}

TEST(Likeness, IgnoresNamesCommentsAndSpacingButNotCode) {
  const std::string starter = "void vecadd(const double* x, const double* y, double* z, int n) { }";
  const std::string answer = replace_all(
      starter, "{ }",
      "{ for (int i = 0; i < n; i += 2) { z[i] = x[i] + y[i]; z[i + 1] = x[i + 1] + y[i + 1]; } }");
  const auto hash = [&](const std::string& text) { return likeness_of({text}, starter).hash; };
  EXPECT_NE(hash(answer), "");
  EXPECT_EQ(
      hash("// mine\r\n" + replace_all(replace_all(answer, "z", "out"), "; ", ";/* { */\n\t")),
      hash(answer));
  EXPECT_NE(hash(replace_all(answer, "i < n", "i <= n")), hash(answer));
  EXPECT_EQ(hash(starter), "");
  EXPECT_EQ(hash(replace_all(starter, "{ }", "{ z[0] = 1; }")), "");
}

TEST(Likeness, NeedsARenamingThatKeepsTheMeaning) {
  const auto hash = [](const std::string& kernel_input, const std::string& second_index,
                       const std::string& passed) {
    const std::string answer = fmt::format(
        R"(__global__ void twice(const double* {0}, double* z, int n) {{
             for (int i = threadIdx.x; i < n; i += blockDim.x) z[i] = {0}[i];
             for (int {1} = threadIdx.x; {1} < n; {1} += blockDim.x) z[{1}] *= 2;
           }}
           void task(const double* x, double* z, int n) {{
             double *dx = upload(x, n), *dz = upload(z, n);
             twice<<<1, 32>>>({2}, dz, n);
           }})",
        kernel_input, second_index, passed);
    return likeness_of({answer}, "").hash;
  };
  EXPECT_EQ(hash("x", "i", "dx"), hash("input", "j", "dx"));
  EXPECT_NE(hash("x", "i", "dx"), hash("x", "i", "x"));
}

TEST(Copies, OneThatSomebodyHasWrittenInIsKept) {
  const Desk desk;
  const auto write_all = [&](const Contents& files) {
    Copies copies(desk / "");
    for (const auto& [name, bytes] : files) copies.add("ann", name, bytes);
    copies.finish();
  };
  write_all({{"a.pdf", "1"}, {"b.pdf", "2"}, {"c.pdf", "3"}});
  desk.write("copies/ann/a.pdf", "marked a");
  desk.write("copies/ann/b.pdf", "marked b");
  write_all({{"a.pdf", "new"}});
  Strings texts;
  for (const auto& file : list_folder(desk / "copies/ann")) texts.push_back(read_file(file));
  EXPECT_THAT(texts, testing::UnorderedElementsAre("new", "marked a", "marked b"));
}

}  // namespace
}  // namespace gpulab
