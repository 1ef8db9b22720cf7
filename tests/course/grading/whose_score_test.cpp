// Seeded classes in each naming scheme. Every submission earns a score that no other has, so one
// that lands in another's row shows.
#include <numeric>

#include "support/course.hpp"
#include "support/random_text.hpp"

namespace gpulab {
namespace {

struct Member {
  std::string first, last, id;
  std::string full() const { return first + ' ' + last; }
};

// One student, or a team.
struct Party {
  std::vector<Member> members;
  std::string team, team_id;
  int score = 0;
  bool has_code = true;

  std::string answer() const { return std::to_string(score); }
  double expected() const { return has_code ? score : 0; }
};

class RandomClass {
 public:
  RandomClass(unsigned seed, bool in_teams) : random_(seed) {
    // Few names, so that there are namesakes; and teams' ids are drawn from the students'.
    const Strings firsts = {"Ann", "Jörg", "伟", "Mary Jo"},
                  lasts = {"Lee", "O'Neil", "张", "de-Wit"};
    std::vector<int> scores = shuffled(100), ids = shuffled(60), team_ids = shuffled(60);
    const int id_base = chance(2) ? 0 : 1'000'000;
    const std::string team_word = pick({"Team ", "team_", "第", "Gruppe A"});
    for (std::size_t p = 0, count = 1 + random_() % 12; p < count; ++p) {
      Party& party = parties.emplace_back(Party{.score = scores[p], .has_code = !chance(8)});
      for (unsigned m = in_teams ? 1 + random_() % 3 : 1; m > 0; --m, ids.pop_back())
        party.members.push_back({pick(firsts), pick(lasts), std::to_string(id_base + ids.back())});
      if (!in_teams) continue;
      party.team = team_word + std::to_string(p + 1);
      party.team_id = std::to_string(id_base + team_ids[p]);
    }
    absent = {pick(firsts), pick(lasts), std::to_string(id_base + ids.back())};
  }

  bool chance(unsigned one_in) { return random_() % one_in == 0; }
  std::string pick(const Strings& choices) { return choices[random_() % choices.size()]; }
  std::string next_upload() { return std::to_string(upload_ += 1 + random_() % 50); }
  std::string stray_name() {
    return pick({"report.pdf", "notes_1_2_a.md", "a.out", "results.json", "fig 1.png", "util.h"});
  }

  void add_litter(Contents& download) {
    for (const char* name : {".DS_Store", "__MACOSX/._x_1_2_cuda.cu", "Thumbs.db", "README.txt"}) {
      if (chance(3)) download[name] = "0";
    }
  }

  std::vector<Party> parties;
  Member absent;  // on the sheet only

 private:
  std::vector<int> shuffled(int count) {
    std::vector<int> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 1);
    std::ranges::shuffle(numbers, random_);
    return numbers;
  }

  std::mt19937 random_;
  unsigned long upload_ = 5000;
};

std::string as_canvas_writes(const std::string& name) {
  std::string text = lower(name);
  std::erase_if(text, [](char c) { return c == ' ' || c == '\'' || c == '-'; });
  return text;
}

// `prefix` is given whether the upload is late.
void add_canvas_uploads(RandomClass& made, const Party& party,
                        const std::function<std::string(bool)>& prefix, Contents& download) {
  const std::string start = prefix(made.chance(4));
  const auto upload = [&](const std::string& file, const std::string& text) {
    download[start + made.next_upload() + '_' + file] = text;
  };
  if (!party.has_code) {
    download[start + made.pick({"text.html", "link.html"})] = "<p>Sorry</p>";
    return;
  }
  std::string file = "cuda.cu";
  if (made.chance(3)) {
    upload(file, "0");
    file = made.pick({"cuda-1.cu", "cuda-0b9f3c1e-52aa-4c1d-9e7f-0123456789ab.cu"});
  }
  upload(file, party.answer());
  if (made.chance(2)) upload(made.stray_name(), "0");
}

void expect_scores_in_sheet(const Course& course, const RandomClass& made, std::size_t first_row,
                            std::size_t column) {
  const Sheet sheet(course.filled_sheet, "");
  std::size_t row = first_row;
  EXPECT_EQ(sheet.text(row++, column), "") << course.filled_sheet;
  for (const auto& party : made.parties) {
    for (const auto& member : party.members)
      EXPECT_EQ(sheet.number(row++, column), party.expected())
          << member.id << '\n'
          << course.messages << course.filled_sheet;
  }
}

// With the absent student first.
std::string rows_for(const RandomClass& made,
                     const std::function<std::string(const Member&, const std::string&)>& row) {
  std::string text = row(made.absent, "");
  for (const auto& party : made.parties) {
    for (const auto& member : party.members) text += row(member, party.team);
  }
  return text;
}

void grade_zip(Course& course, RandomClass& made, Contents download) {
  made.add_litter(download);
  write_archive(course / (course.download = "download.zip"), download);
  ASSERT_EQ(course.error(), "no error");
}

void for_each_class(const std::function<void(RandomClass&, Course&)>& test, bool in_teams) {
  for (unsigned seed = 0; seed < 60 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    RandomClass made(seed, in_teams);
    Course course;
    test(made, course);
  }
}

void grade_from_canvas(RandomClass& made, Course& course) {
  Contents download;
  std::string marks = "student,id,partner\n";
  for (const auto& party : made.parties) {
    const Member& first = party.members[0];
    const std::string name =
        as_canvas_writes(party.team.empty() ? first.last + first.first : party.team);
    const auto prefix = [&](bool late) {
      return fmt::format("{}_{}{}_", name, late ? "LATE_" : "", first.id);
    };
    add_canvas_uploads(made, party, prefix, download);
    for (std::size_t m = 1; m < party.members.size(); ++m)
      marks += fmt::format("{},{},{}\n", party.members[m].full(), party.members[m].id, first.id);
  }
  course.write("out/marks.csv", marks);
  const bool is_split = made.chance(2);
  const auto row = [&](const Member& member, const std::string&) {
    return fmt::format(fmt::runtime(is_split ? "{},{},{},7,\n" : "\"{}, {}\",{},7,\n"), member.last,
                       member.first, member.id);
  };
  course.write(course.sheet = "sheet.csv",
               fmt::format("{},ID,Quiz (1),vecadd (2)\nPoints Possible,{},7,100\n{}",
                           is_split ? "LastName,FirstName" : "Student", is_split ? "," : "",
                           rows_for(made, row)));
  grade_zip(course, made, download);
  expect_scores_in_sheet(course, made, 2, is_split ? 4 : 3);
}

void grade_from_moodle(RandomClass& made, Course& course) {
  Contents download;
  const std::string joint = made.pick({"/", "_/", "_"});
  for (const auto& party : made.parties) {
    const Member& first = party.members[0];
    const std::string who = party.team.empty()
                                ? replace_all(first.full(), "'", "") + '_' + first.id
                                : replace_all(party.team, "_", " ") + '_' + party.team_id;
    const std::string start = fmt::format("{}_assignsubmission_file{}", who, joint);
    if (party.has_code) download[start + "cuda.cu"] = party.answer();
    if (party.has_code && joint != "_" && made.chance(3)) download[start + "old/cuda.cu"] = "0";
    if (made.chance(2)) download[start + made.stray_name()] = "0";
    if (!party.has_code || made.chance(4))
      download[fmt::format("{}_assignsubmission_onlinetext{}onlinetext.html", who, joint)] =
          "<p>Sorry</p>";
  }
  const bool in_teams = !made.parties[0].team.empty();
  const auto row = [&](const Member& member, const std::string& team) {
    return fmt::format("Participant {},{},{},100.00,Yes\n", member.id, member.full(),
                       in_teams ? team + ',' : "");
  };
  course.write(course.sheet = "sheet.csv",
               fmt::format("Identifier,Full name,{}Grade,Maximum grade,Grade can be changed\n{}",
                           in_teams ? "Group," : "", rows_for(made, row)));
  grade_zip(course, made, download);
  expect_scores_in_sheet(course, made, 1, in_teams ? 3 : 2);
}

void grade_anonymously(RandomClass& made, Course& course) {
  Contents download;
  std::map<std::string, double> expected, found;
  for (const auto& party : made.parties) {
    const std::string id = made.pick({"Ab3", "ab3", "777"}) + party.members[0].id;
    const auto prefix = [&](bool late) {
      return fmt::format("{}anon_{}_", late ? "LATE_" : "", id);
    };
    add_canvas_uploads(made, party, prefix, download);
    expected[id] = party.expected();
  }
  grade_zip(course, made, download);
  for (const auto& grade : course.grades) found[grade.student.id] = grade.score().value_or(-1);
  EXPECT_EQ(found, expected);
}

// Folders and zips, with names that look somewhat like Canvas's.
void grade_by_plain_names(RandomClass& made, Course& course) {
  std::map<std::string, double> expected, found;
  const std::string form = made.pick({"{} {}", "lab1_2026_{1}_{0}", "{}_2026_{}_lab1"});
  for (const auto& party : made.parties) {
    const std::string name =
        fmt::format(fmt::runtime(form), party.members[0].full(), party.members[0].id);
    Contents files = {{made.stray_name(), "0"}};
    if (party.has_code) files[made.pick({"cuda.cu", "lab/cuda.cu", "CUDA.cu"})] = party.answer();
    if (party.has_code && made.chance(3)) files["a/old/cuda.cu"] = "0";
    if (made.parties.size() > 3 && made.chance(2)) {
      write_archive(course / "class" / (name + ".zip"), files);
    } else {
      for (const auto& [file, text] : files) course.write(fs::path("class") / name / file, text);
    }
    expected[name] = party.expected();
  }
  course.write("class/.DS_Store", "");
  // It may ask, but must not guess wrong.
  if (mentions(course.error(), "--naming plain")) course.intake.naming = Naming::plain;
  ASSERT_EQ(course.error(), "no error");
  for (const auto& grade : course.grades) found[grade.student.label] = grade.score().value_or(-1);
  EXPECT_EQ(found, expected) << course.messages;
}

TEST(EveryScoreLandsOnItsStudent, FromCanvas) { for_each_class(grade_from_canvas, false); }
TEST(EveryScoreLandsOnItsStudent, FromCanvasInGroups) { for_each_class(grade_from_canvas, true); }
TEST(EveryScoreLandsOnItsStudent, FromCanvasAnonymously) {
  for_each_class(grade_anonymously, false);
}
TEST(EveryScoreLandsOnItsStudent, FromMoodle) { for_each_class(grade_from_moodle, false); }
TEST(EveryScoreLandsOnItsStudent, FromMoodleInTeams) { for_each_class(grade_from_moodle, true); }
TEST(EveryScoreLandsOnItsStudent, FromFolders) { for_each_class(grade_by_plain_names, false); }

}  // namespace
}  // namespace gpulab
