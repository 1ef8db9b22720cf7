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

TEST_F(LateWork, WithADateThatCannotBeRightIsNotPassedOver) {
  const std::string rules = "late: {per_day: 10%}";
  EXPECT_THAT(error_of([&] { score_with(rules, "2026-10-06 10:00,,2026-09-07"); }),
              AllOf(HasSubstr("marks.csv:2"), HasSubstr("ends before the deadline")));
  score_with(rules, "2025-10-06 10:00");
  EXPECT_THAT(messages, HasSubstr("ann: Canvas calls it late, but"));
}

class MoodleTerm : public testing::Test, protected Course {
 protected:
  struct Row {
    std::string name, address, team;
    int days_late = 0;
    std::string status = "Submitted for grading";
  };

  // The next lab's scores, in the order of the rows. Moodle's numbers are new in each.
  Strings next_lab(const std::vector<Row>& rows) {
    output = fmt::format("out{}", earlier_.size());
    download = output + "-download";
    std::string text =
        "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified "
        "(submission)\n";
    for (const Row& row : rows) {
      text +=
          fmt::format("Participant {},{},{},\"{}\",{},,100,{} October 2026 9:00 AM\n", ++number_,
                      row.name, row.address, row.status, row.team, 5 + row.days_late);
      const std::string who =
          row.team.empty() ? fmt::format("{}_{}", row.name, number_) : row.team + "_900";
      write(fmt::format("{}/{}_assignsubmission_file/cuda.cu", download, who), "100");
    }
    write(sheet = "sheet.csv", text);
    write(
        output + "/rules.yaml",
        fmt::format("{{deadline: 2026-10-05, late: {{per_day: 10%}}, late_days: 3, earlier: [{}]}}",
                    join(earlier_)));
    grade();
    earlier_.push_back("../" + output);
    const Sheet filled(filled_sheet, "");
    Strings scores;
    for (std::size_t row = 1; row < filled.rows(); ++row) scores.push_back(filled.text(row, 5));
    return scores;
  }

 private:
  Strings earlier_;
  int number_ = 0;
};

TEST_F(MoodleTerm, EachMemberOfATeamSpendsTheirOwnFreeDays) {
  EXPECT_THAT(next_lab({{"Bo", "bo@x", "", 3}, {"Di", "di@x", "", 0}}), ElementsAre("100", "100"));
  EXPECT_THAT(next_lab({{"Bo", "bo@x", "Red", 2}, {"Di", "di@x", "Red", 2}}),
              ElementsAre("80", "100"));
  EXPECT_THAT(next_lab({{"Di", "di@x", "", 3}}), ElementsAre("80"));
  EXPECT_THAT(next_lab({{"Ed", "ed@x", "Red", 3}}), ElementsAre("100"));
}

TEST_F(MoodleTerm, AnAddressTellsNamesakesApartAndOutlastsAName) {
  next_lab({{"Ann", "a1@x", "", 3}, {"Ann", "a2@x", "", 0}, {"Cy", "cy@x", "", 3}});
  EXPECT_THAT(next_lab({{"Ann", "a1@x", "", 1}, {"Ann", "a2@x", "", 1}, {"Cyrus", "cy@x", "", 1}}),
              ElementsAre("90", "100", "90"));
}

TEST_F(MoodleTerm, WithNoAddressANewNameIsPendingIfASpenderHasGone) {
  next_lab({{"Cy", "", "", 3}, {"Bo", "", "", 1}});
  EXPECT_THAT(next_lab({{"Cyrus", "", "", 1}, {"Bo", "", "", 3}}), ElementsAre("", "90"));
}

TEST_F(MoodleTerm, ItsOwnExtensionsCountAndItsDraftsAreNamed) {
  const std::string extended =
      "Submitted for grading - Extension granted until: Friday, 9 October 2026, 11:59 PM";
  EXPECT_THAT(next_lab({{"Bo", "", "", 8, extended}, {"Di", "", "", 8, "Draft (not submitted)"}}),
              ElementsAre("90", "50"));
  EXPECT_THAT(messages, HasSubstr("Di: Moodle has it as a draft"));
}

}  // namespace
}  // namespace gpulab
