// Which cell of Canvas's or Moodle's sheet is filled in.
#include "support/course.hpp"

namespace gpulab {
namespace {

class FilledSheet : public testing::Test, protected Course {
 protected:
  FilledSheet() { sheet = "sheet.csv"; }
};

TEST_F(FilledSheet, AGuessedColumnIsNamedAndItsMarksAreNeverReplaced) {
  write("class/ann_1_10_cuda.cu", "50");
  write(sheet, "Student,ID,Quiz (7)\nAnn,1,\n");
  grade();
  EXPECT_THAT(messages, AllOf(HasSubstr("the column \"Quiz (7)\""), HasSubstr("a guess")));
  write(sheet, "Student,ID,Quiz (7)\nAnn,1,4\n");
  EXPECT_THAT(error(), AllOf(HasSubstr("ann (4 to 50)"), HasSubstr("--column")));
  sheet_options.column = "quiz";
  grade();
  EXPECT_EQ(filled_sheet, "Student,ID,Quiz (7)\nAnn,1,50\n");
}

TEST_F(FilledSheet, OneThatIsMatchedByIdKeepsItsBytesInAnyEncoding) {
  write("class/zhang_1_10_cuda.cu", "50");
  write(sheet, "Student,ID,vecadd (7)\n\xd5\xc5\xce\xb0,1,\n");
  grade();
  EXPECT_EQ(filled_sheet, "Student,ID,vecadd (7)\n\xd5\xc5\xce\xb0,1,50\n");
}

TEST_F(FilledSheet, OneThatIsMatchedByNameNeedsItsEncoding) {
  write("class/张伟/cuda.cu", "50");
  write(sheet, "name,vecadd\n\xd5\xc5\xce\xb0,\n");
  EXPECT_THAT(error(), HasSubstr("--encoding"));
  intake.encoding = "GBK";
  grade();
  EXPECT_EQ(filled_sheet, "name,vecadd\n\xd5\xc5\xce\xb0,50\n");
}

TEST_F(FilledSheet, ARowThatCouldBeEithersIsLeftEmpty) {
  write("class/Ann Lee/cuda.cu", "50");
  const std::string text = "Student,ID,vecadd (7)\n\"Lee, Ann\",1,\n\"Lee, Ann\",2,\n";
  write(sheet, text);
  grade();
  EXPECT_EQ(filled_sheet, text);
  EXPECT_THAT(messages, HasSubstr("several rows for Ann Lee"));
}

TEST_F(FilledSheet, ATeamsScoreNeverGoesToTheParticipantWithItsNumber) {
  write("class/Red_2_assignsubmission_file/cuda.cu", "50");
  const std::string text =
      "Identifier,Full name,Group,Grade,Maximum grade\nParticipant 2,Bo,Blue,,100\n";
  write(sheet, text);
  grade();
  EXPECT_EQ(filled_sheet, text);
  EXPECT_THAT(messages, HasSubstr("no group or participant of that name for Red"));
}

TEST_F(FilledSheet, APartnersMistypedIdFillsNobodysRow) {
  write("class/team_1_10_cuda.cu", "50");
  write("out/marks.csv", "student,id,partner\nFei Gu,3,1\nli ming,4,1\n");
  write(sheet, "Student,ID,vecadd (7)\nEve,1,\n\"Gu, Fei\",2,\nNed,3,\n\"Ming, Li\",4,\n");
  grade();
  EXPECT_EQ(filled_sheet,
            "Student,ID,vecadd (7)\nEve,1,50\n\"Gu, Fei\",2,\nNed,3,\n\"Ming, Li\",4,50\n");
  EXPECT_THAT(messages, AllOf(HasSubstr("\"Ned\" under the id 3"),
                              HasSubstr("no submission or partner: Gu, Fei; Ned.")));
}

TEST_F(FilledSheet, AWorksheetWithOtherNamesOrLockedGradesIsWarnedOf) {
  write("class/Ann Lee_2_assignsubmission_file/cuda.cu", "50");
  write(sheet,
        "Identifier,Full name,Grade,Maximum grade,Grade can be changed\nParticipant 2,Bo "
        "Kim,,100,No\n");
  grade();
  EXPECT_THAT(messages, AllOf(HasSubstr("\"Bo Kim\" has the id of Ann Lee"),
                              HasSubstr("be changed: Ann Lee")));
}

TEST_F(FilledSheet, AnotherSystemsIsRefused) {
  write("class/ann_1_10_cuda.cu", "50");
  write(sheet, "Identifier,Full name,Grade,Maximum grade\nParticipant 1,Bo,,100\n");
  EXPECT_THAT(error(), HasSubstr("is Moodle's, and the download is Canvas's"));
}

}  // namespace
}  // namespace gpulab
