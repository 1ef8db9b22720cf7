// marks.csv, and the parts and partners that it names.
#include "support/course.hpp"

namespace gpulab {
namespace {

class OwnMarks : public testing::Test, protected Course {
 protected:
  OwnMarks() {
    write("class/ann_1_10_cuda.cu", "50");
    write("class/bob_2_11_cuda.cu", "60");
  }
  std::string marks() const { return read_file(*this / "out/marks.csv"); }
};

TEST_F(OwnMarks, StayWithTheirStudentWhenANamesakeJoins) {
  write("out/marks.csv", "student,extra\nann,5\n");
  grade();
  EXPECT_EQ(marks(), "student,extra,id\nann,5,1\nbob,,2\n");
  fs::remove(*this / "class/ann_1_10_cuda.cu");
  write("class/ann_3_12_cuda.cu", "70");
  grade();
  EXPECT_EQ(score("ann (3)"), 70);
  EXPECT_THAT(messages, HasSubstr("with the id 1 has no submission"));
  write("class/ann_1_10_cuda.cu", "50");
  grade();
  EXPECT_EQ(score("ann (1)"), 55);
}

TEST_F(OwnMarks, ThatCouldBeAnothersAreRefusedAndLeftAsTheyAre) {
  write("class/ann_3_12_cuda.cu", "70");
  for (const auto& [text, cause] : {std::pair{"student,extra\nann,5\n", "could be any of"},
                                    {"student,id,extra\nbob,1,5\n", "the id 1 is that of ann"},
                                    {"student,id,extra\nbob,2,5\n,2,6\n", "Keep one row"},
                                    {"student,id,extra\nbob,2.023E+11,5\n", "2.023E+11"},
                                    {"student,comment\nbob,sch\xf6n\n", "--encoding"}}) {
    write("out/marks.csv", text);
    EXPECT_THAT(error(), AllOf(HasSubstr("marks.csv"), HasSubstr(cause)));
    EXPECT_EQ(marks(), text);
  }
}

TEST_F(OwnMarks, MatchANameInEitherUnicodeForm) {
  download = "folders";
  write("folders/Jose\u0301/cuda.cu", "1");
  write("folders/Zoë/cuda.cu", "2");
  write("out/marks.csv", "student,extra\nJosé,10\nZoe\u0308,20\n");
  grade();
  EXPECT_EQ(score("José"), 11);
  EXPECT_EQ(score("Zoë"), 22);
}

TEST_F(OwnMarks, OfFormat1GetTheIdsThatTheyMeantThen) {
  write("out/grades.csv", "student,score,id,late,notes\nann,50,1,,\nbob,60,2,,\n");
  write("out/marks.csv", "student,extra,partner\nann,5,bob\n");
  write("class/ann_3_12_cuda.cu", "70");
  grade();
  EXPECT_EQ(score("ann (1)"), 55);
  EXPECT_EQ(score("ann (3)"), 70);
  EXPECT_THAT(marks(), testing::StartsWith("student,extra,my partner,id\nann,5,bob,1\n"));
}

TEST_F(OwnMarks, AMarkedPartCountsInTheTotalAndIsPendingUntilMarked) {
  write("out/rules.yaml", "marked: {report: 20}");
  write("out/marks.csv", "student,Report\nann,0\n");
  grade();
  EXPECT_EQ(grade_for("ann").most, 120);
  EXPECT_EQ(score("ann"), 50);
  EXPECT_EQ(score("bob"), std::nullopt);
  write("out/marks.csv", "student,report\nbob,25\n");
  grade();
  EXPECT_EQ(score("bob"), 85);
  EXPECT_THAT(messages, HasSubstr("25 for report is over the maximum of 20"));
}

TEST_F(OwnMarks, PartnersShareAllButWhatTheirOwnRowSays) {
  write("out/rules.yaml", "marked: {report: 20}");
  write("out/marks.csv",
        "student,id,partner,report,extra\nann,,cy,10,1\ncy,7,ann,,\ndee,8,1,4,2\nbob,,ann,,\n");
  grade();
  EXPECT_EQ(score("ann"), 61);
  EXPECT_EQ(score("cy"), 61);
  EXPECT_EQ(score("dee"), 57);
  EXPECT_EQ(score("bob"), 61);
  write("out/marks.csv", "student,partner\nann,nobody\n");
  EXPECT_THAT(error(), HasSubstr("the partner \"nobody\" has no submission"));
}

TEST_F(OwnMarks, APartnersIdMayHaveGainedAPoint) {
  write("out/marks.csv", "student,id,partner\nann,1.0,\ncy,7.0,1.0\n");
  grade();
  EXPECT_EQ(score("cy"), 50);
}

TEST_F(OwnMarks, AnOwnExtraIsNotShared) {
  write("out/marks.csv", "student,partner,own_extra\nann,,-5\ncy,ann,\n");
  grade();
  EXPECT_EQ(score("ann"), 45);
  EXPECT_EQ(score("cy"), 50);
}

TEST_F(OwnMarks, ThatWereTypedForEarlierFilesAreDoubtedUntilTheyChange) {
  write("class/ann_1_12_report.pdf", "first");
  write("out/rules.yaml", "marked: {report: 20}");
  write("out/marks.csv", "student,cuda,report\nann,4,10\n");
  grade();
  EXPECT_THAT(grade_for("ann").problems, testing::IsEmpty());
  write("class/ann_1_10_cuda.cu", "90");
  for (int regrades = 0; regrades < 2; ++regrades) {
    grade();
    EXPECT_EQ(score("ann"), 14);
    EXPECT_THAT(messages, HasSubstr("marks.csv:2 has under cuda still counts"));
  }
  write("out/marks.csv", "student,cuda,report\nann,5,10\n");
  write("class/ann_1_12_report.pdf", "second");
  grade();
  EXPECT_THAT(grade_for("ann").problems, ElementsAre(HasSubstr("under report still counts")));
}

TEST_F(OwnMarks, RulesThatCannotBeMeantAreRefusedAtTheirLine) {
  for (const auto& [text, cause] : {std::pair{"marked: {cuda: 5}", "has a meaning already"},
                                    {"marked: {report: 0}", "over 0"},
                                    {"late: {per_day: 0.1}", "a share or points"},
                                    {"late: {per_day: 1, grace: 15}", "minutes or hours"},
                                    {"deadline: 2026-10-05", "needs a rule"},
                                    {"{deadline: 5/10/2026, late: {once: 1}}", "day or the month"},
                                    {"{late: {once: 1}, earlier: [../none]}", "holds no grades"},
                                    {"dedline: 1", "deadline"}}) {
    write("out/rules.yaml", text);
    EXPECT_THAT(error(), AllOf(HasSubstr("rules.yaml:1"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace gpulab
