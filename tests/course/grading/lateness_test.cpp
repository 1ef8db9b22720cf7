#include "support/course.hpp"

namespace gpulab {
namespace {

TEST(Moments, AreTheSameHoweverTheyAreWritten) {
  for (const char* text :
       {"2026-10-15 23:59", "2026-10-15T23:59:30", "15.10.2026 23:59", "10/15/2026 11:59 PM",
        "2026/10/15 23:59", "Thursday, 15 October 2026, 11:59 PM", "Oct 15, 2026 at 11:59pm",
        "2026年10月15日 星期四 23:59"})
    EXPECT_EQ(parse_moment(text).text(), "2026-10-15 23:59") << text;
  EXPECT_EQ(parse_moment("15 October 2026, 12:05 AM").text(), "2026-10-15 00:05");
  EXPECT_EQ(time_past(parse_moment("2026-10-15 23:59 -04:00"), parse_moment("2026-10-16T04:00:00Z"))
                .count(),
            1);
  for (const char* text : {"2026-02-30 10:00", "2026-10-15 25:00", "tomorrow", "46310.5", ""})
    EXPECT_THAT(error_of([&] { parse_moment(text); }), HasSubstr("no date and time")) << text;
}

class LateWork : public testing::Test, protected Course {
 protected:
  LateWork() { write("class/ann_LATE_1_10_cuda.cu", "80"); }

  // `row` has handed_in, days_late, extension and late_days.
  std::optional<double> score_with(const std::string& rules, const std::string& row) {
    write(output + "/rules.yaml", "deadline: 2026-10-05\n" + rules);
    write(output + "/marks.csv", "student,handed_in,days_late,extension,late_days\nann," + row);
    grade();
    return score("ann");
  }
};

TEST_F(LateWork, CostsWhatTheRuleSays) {
  for (const auto& [rule, row, expected] :
       {std::tuple{"{per_day: 10%}", "2026-10-05 23:59:59", 80.0},
        {"{per_day: 10%}", "2026-10-06 00:00", 70},
        {"{per_day: 10%}", "2026-10-06 23:59", 70},
        {"{per_day: 10%}", "2026-10-07 00:00", 60},
        {"{per_day: 10%, of: score}", ",2", 64},
        {"{per_day: 3, once: 5}", ",2", 69},
        {"{per_day: 50%}", ",3", 0},
        {"{per_day: 10%, grace: 15 min}", "2026-10-06 00:14", 80},
        {"{per_day: 10%, grace: 15 min}", "2026-10-06 00:15", 70},
        {"{per_day: 1, zero_after: 2}", ",2", 78},
        {"{per_day: 1, zero_after: 2}", ",3", 0},
        {"{per_day: 10%}", "2026-10-08 10:00,,2", 70},
        {"{per_day: 10%}", "2026-10-08 10:00,,2026-10-08", 80},
        {"{per_day: 10%}", ",3,,2", 70},
        {"{once: 20%}", "", 60}})
    EXPECT_EQ(score_with(fmt::format("late: {}", rule), row), expected) << rule << ' ' << row;
}

TEST_F(LateWork, IsPendingWhileItsDaysAreNotKnown) {
  EXPECT_EQ(score_with("late: {per_day: 10%}", ""), std::nullopt);
  EXPECT_THAT(grade_for("ann").problems, ElementsAre(HasSubstr("Canvas calls it late")));
}

TEST_F(LateWork, SpendsATermsFreeDaysOnce) {
  const std::string rules = "late: {per_day: 10%}\nlate_days: 3\n";
  EXPECT_EQ(score_with(rules, ",2"), 80);
  output = "second";
  for (int regrades = 0; regrades < 2; ++regrades)
    EXPECT_EQ(score_with(rules + "earlier: [../out]", ",2"), 70);
  output = "out";
  EXPECT_EQ(score_with(rules, ""), std::nullopt);
  output = "second";
  EXPECT_EQ(score_with(rules + "earlier: [../out]", ",2"), std::nullopt);
}

TEST_F(LateWork, FromMoodleIsTimedByItsWorksheet) {
  download = "moodle";
  write("moodle/ann_1_assignsubmission_file/cuda.cu", "80");
  EXPECT_EQ(score_with("late: {per_day: 10%}", ""), std::nullopt);
  write(sheet = "sheet.csv",
        "Identifier,Full name,Grade,Maximum grade,Grade can be changed,Last modified (submission)\n"
        "Participant 1,ann,,100,Yes,\"Wednesday, 7 October 2026, 9:00 AM\"\n");
  EXPECT_EQ(score_with("late: {per_day: 10%}", ""), 60);
}

}  // namespace
}  // namespace gpulab
