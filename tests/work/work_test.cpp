#include "support/support.hpp"
#include "work/confinement.hpp"
#include "work/notes.hpp"
#include "work/questions.hpp"

namespace gpulab {
namespace {

TEST(Notes, KnowTheirAuthorHoweverItIsTyped) {
  const Notes notes = parse_notes(
      "\uFEFF\r\n---\r\n姓名：李雷\r\nNUMBER: \"007\"\r\ntitle: mine\r\nclass:\r\n---\r\ntext\r\n");
  EXPECT_EQ(notes.student.name, "李雷");
  EXPECT_EQ(notes.student.number, "007");
  EXPECT_EQ(notes.body, "title: mine\ntext\n");
  EXPECT_EQ(parse_notes(notes_text(notes)).student.name, "李雷");
  EXPECT_EQ(parse_notes("---\nbetween rules\n---\n").body, "---\nbetween rules\n---\n");
}

TEST(Notes, AQuestionIsAnsweredByAnyTextBeforeTheNext) {
  const Strings questions = {"Why is `x` slow?", "And y?", "What else?"};
  const std::string blank = blank_notes(questions);
  EXPECT_THAT(remarks_on_answers(blank, questions),
              ElementsAre(HasSubstr("Questions 1, 2, 3 have no answer")));
  EXPECT_THAT(
      remarks_on_answers(replace_all(blank, "y?**", "y?** 42") + "<!-- later -->", questions),
      ElementsAre(HasSubstr("Questions 1, 3 have")));
  EXPECT_THAT(remarks_on_answers("## Why is x\nslow?\n**Cache.**\n", questions),
              ElementsAre(HasSubstr("Questions 2, 3 are not in")));
}

TEST(Notes, RulesBlanksAndTheNextPartAreNoAnswer) {
  for (const std::string after : {"\n---\n", "<br>&nbsp;\u3000", "\n## References\nA book.\n"})
    EXPECT_THAT(remarks_on_answers("**Why?**" + after, {"Why?"}),
                ElementsAre(HasSubstr("no answer")))
        << after;
  for (const std::string after : {"\n## Answer\nCaches.\n", "\n```\n# output\n```\n"})
    EXPECT_THAT(remarks_on_answers("**Why?**" + after, {"Why?"}), ElementsAre()) << after;
  EXPECT_THAT(questions_in("## Schritte\n1. Los.\n## Fragen\n1. Warum?\n"), ElementsAre("Warum?"));
}

TEST(Confinement, FollowsLinks) {
  const Desk desk;
  desk.write("ws/a.md", "");
  fs::create_symlink(desk.write("ws2/secret", ""), desk / "ws/link");
  EXPECT_TRUE(lies_within(desk / "ws/a.md", desk / "ws"));
  EXPECT_TRUE(lies_within(desk / "ws/absent/b.md", desk / "ws/."));
  for (const char* name : {"ws/link", "ws/../ws2/secret", "ws2/secret", "ws/absent/../link"})
    EXPECT_FALSE(lies_within(desk / name, desk / "ws") && fs::exists(desk / name)) << name;
}

TEST(Submit, SaysWhatFailsIsUnansweredOrIsOutOfDate) {
  const Desk desk;
  desk.gpulab({"start", "vecadd", "."});
  const std::string right = read_file(source_path("plugins/vecadd/variants/openmp.cpp"));
  desk.write("mine.h", "");
  desk.write("openmp.cpp", "#include \"mine.h\"\n" + right);
  desk.write("run.yaml",
             "lab: vecadd\nvariants: serial\nparams: {n: 1000}\ntiming: {max_seconds: "
             "0.01}\nsources: [openmp.cpp]\n");
  ASSERT_EQ(desk.gpulab({"run"}).status, 0);
  desk.write("notes.md", read_file(desk / "notes.md") + "I have none.\n");
  desk.write("report.docx", "");
  const Desk::Reply first = desk.gpulab({"submit"});
  EXPECT_EQ(first.status, 0);
  EXPECT_THAT(first.out, HasSubstr("report.docx"));
  EXPECT_THAT(first.err,
              AllOf(HasSubstr("cuda.cu: failed"), HasSubstr("Questions 1, 2, 3, 4, 5 have no"),
                    Not(HasSubstr("openmp.cpp")), Not(HasSubstr("changed"))));
  desk.write("mine.h", "#error\n");
  EXPECT_THAT(desk.gpulab({"submit"}).err, AllOf(HasSubstr("openmp.cpp: failed"),
                                                 HasSubstr("mine.h has changed since it was run")));
}

TEST(Tables, NoFormatPassesOnAControlCharacter) {
  Results results = example("vecadd");
  results.measurements[0].variant = results.title = "a\x1b[2J\u009b2J";
  const Desk desk;
  desk.write("r.json", results_text(results));
  for (const char* format : {"table", "csv", "markdown", "latex"})
    EXPECT_THAT(desk.gpulab({"show", "r.json", "--format", format}).out,
                AllOf(HasSubstr("2J"), Not(HasSubstr("\x1b")), Not(HasSubstr("\u009b"))));
}

}  // namespace
}  // namespace gpulab
