// Who handed in what.
#include "course/grading/intake/build_files.hpp"
#include "course/grading/intake/handed_in.hpp"
#include "course/grading/intake/task_file.hpp"
#include "support/course.hpp"
#include "support/random_text.hpp"

namespace gpulab {
namespace {

TEST(DownloadNames, ComeBackAsTheyWereMade) {
  std::mt19937 random(2);
  for (int round = 0; round < 1000; ++round) {
    const std::string student = 'x' + random_text(random, {"é", " ", "李", "-", "'", "_o", "."}, 6),
                      id = std::to_string(random());
    const std::string file = random_text(random, {"a", "_1_2_", " ", "(", "_"}, 5) + "z.cu";
    for (const auto& [naming, name] :
         {std::pair{Naming::canvas, fmt::format("{}_LATE_{}_99_{}", student, id, file)},
          {Naming::moodle, fmt::format("{}_{}_assignsubmission_file_{}", student, id, file)}}) {
      const DownloadName read = read_download_names({name}, naming)[0].value();
      ASSERT_EQ(std::tie(read.student, read.id, read.file), std::tie(student, id, file)) << name;
      const std::string noise = random_text(
          random, {"_", "1", "99999999999", "LATE", "_assignsubmission_file", "\xff", "-", "."},
          60);
      const auto any = read_download_names({noise}, naming)[0];
      ASSERT_TRUE(!any || (!any->student.empty() &&
                           any->id.find_first_not_of("0123456789") == std::string::npos));
    }
  }
}

TEST(Intake, AZipOfTheClassFolderIsThatFolder) {
  Course course;
  write_archive(
      course / (course.download = "a.zip"),
      {{"class/ann/cuda.cu", "1"}, {"class/bob/cuda.cu", "2"}, {"__MACOSX/class/._ann", ""}});
  course.grade();
  EXPECT_THAT(course.messages, HasSubstr("Found 2 students, by a folder or a file"));
  EXPECT_EQ(course.score("bob"), 2);
}

TEST(Intake, ASchemeThatOnlyMostNamesFitIsNotGuessed) {
  Course course;
  for (const char* name : {"ann_1_10_cuda.cu", "bob_2_11_cuda.cu", "cy.cu"})
    course.write(fs::path("class") / name, "5");
  EXPECT_THAT(course.error(), AllOf(HasSubstr("cy.cu"), HasSubstr("--naming canvas")));
  course.intake.naming = Naming::canvas;
  course.grade();
  EXPECT_THAT(course.messages, HasSubstr("Found 3 students, by Canvas's names"));
  EXPECT_EQ(course.grade_for("bob").student.id, "2");
}

TEST(Intake, ANameInAnotherEncodingStopsUntilItIsNamed) {
  Course course;
  course.write("class/\xd5\xc5\xce\xb0/cuda.cu", "7");
  course.write("class/ann/\xb1\xa8\xb8\xe6.pdf", "");
  EXPECT_THAT(course.error(), HasSubstr("--encoding"));
  course.intake.encoding = "GBK";
  course.grade();
  EXPECT_EQ(course.score("张伟"), 7);
}

TEST(Intake, AStrayFileCostsNeitherItsStudentNorTheClass) {
  Course course;
  write_archive(course / (course.download = "a.zip"),
                {{"ann/cuda.cu", "9"},
                 {"ann/data.zip", "PK\3\4 and no more"},
                 {"ann/" + std::string(300, 'n') + ".png", ""},
                 {"bob/cuda.cu", "8"},
                 {"bob/huge.bin", std::string(21'000'000, 'x')},
                 {"../outside", ""}});
  course.grade();
  EXPECT_EQ(course.score("ann"), 9);
  EXPECT_EQ(course.score("bob"), 8);
  EXPECT_THAT(course.grade_for("ann").file_notes, ElementsAre(HasSubstr("data.zip")));
}

class TaskFiles : public testing::Test {
 protected:
  TaskFiles() {
    task.name = "cuda";
    task.backend = Backend::cuda;
    task.functions = {"vecadd"};
    assignment = {.tasks = {task},
                  .task_files = {"cuda.cu"},
                  .starters = {{"cuda.cu", "void vecadd() {}"}, {"lab.h", "the lab's"}}};
  }
  TaskFile find(const Contents& sources) const { return find_task_file(sources, task, assignment); }

  Task task;
  Assignment assignment;
};

TEST_F(TaskFiles, AFurtherFileIsFoundOrSaidToBeMissing) {
  task.further_sources = assignment.tasks[0].further_sources = {"shade.cu"};
  assignment.starters["shade.cu"] = "the starter";
  const std::pair<std::string, std::string> first = {"cuda.cu", "void vecadd(mine)"};
  const auto built_with = [&](const Contents& sources) {
    return files_to_build(sources, "cuda.cu", task, assignment).all.at("shade.cu");
  };
  for (const char* name : {"shade.cu", "Shade (1).cu", "old/SHADE.cu", "colours.cu"})
    EXPECT_EQ(built_with({first, {name, "mine"}}), "mine") << name;
  EXPECT_EQ(find({first, {"colours.cu", ""}}).problem,
            "shade.cu is misnamed: colours.cu was graded");
  EXPECT_TRUE(find({first, {"a.cu", "a"}, {"b.cu", "b"}}).is_ambiguous);
  EXPECT_THAT(find({first}).problem, HasSubstr("shade.cu is missing, so its starter was built"));
  EXPECT_EQ(built_with({first, {"backup.cu", "void vecadd(old)"}}), "the starter");
}

TEST_F(TaskFiles, AFileThatTwoTasksCouldWantLeavesThemPending) {
  assignment.tasks.push_back(task);
  assignment.tasks[1].name = "streams";
  EXPECT_TRUE(find({{"homework.cu", "void vecadd(mine)"}}).is_ambiguous);
}

TEST_F(TaskFiles, AnUntouchedStarterIsNotGradedInSilence) {
  const std::pair<std::string, std::string> starter = {"cuda.cu", "void vecadd()\r\n{}"};
  EXPECT_THAT(find({starter}).problem, HasSubstr("still the starter"));
  EXPECT_THAT(find({{"cuda.cu", "void vecadd() {\n  // TODO：启动\n}"}}).problem,
              HasSubstr("still the starter"));
  EXPECT_EQ(find({starter, {"cuda_final.cu", "vecadd"}}).path, "cuda_final.cu");
  EXPECT_EQ(find({starter, {"work/cuda.cu", "vecadd"}}).path, "work/cuda.cu");
  EXPECT_TRUE(find({starter, {"mine.cu", "vecadd"}}).is_ambiguous);
}

TEST_F(TaskFiles, TheLabsHeadersAreSuppliedAndTheStudentsGoFirst) {
  const Contents bare = {{"a/cuda.cu", "#include \"lab.h\""}};
  const BuildFiles supplied = files_to_build(bare, "a/cuda.cu", task, assignment);
  EXPECT_EQ(supplied.all.at("a/lab.h"), "the lab's");
  EXPECT_THAT(supplied.own, ElementsAre("a/cuda.cu"));
  Contents own = bare;
  own["a/lab.h"] = "mine";
  EXPECT_EQ(files_to_build(own, "a/cuda.cu", task, assignment).all.at("a/lab.h"), "mine");
}

TEST_F(TaskFiles, WhatIsIncludedIsReadByAnyExtensionAndFoundWithoutItsFolder) {
  const Desk desk;
  desk.write("class/ann_1_10_cuda.cu", "#include \"inc/util.h\"\n#include \"table.dat\"");
  desk.write("class/ann_1_11_util-1.h", "util");
  desk.write("class/ann_1_12_table.dat", "table");
  desk.write("class/ann_1_13_other.dat", "other");
  const Submissions submissions(desk / "class", {.task_files = {"cuda.cu"}});
  const HandedIn handed(submissions.all.at(0), {"cuda.cu"});
  const BuildFiles files = files_to_build(handed.sources, "cuda.cu", task, assignment);
  EXPECT_EQ(files.all.at("inc/util.h") + files.all.at("table.dat"), "utiltable");
  EXPECT_FALSE(files.all.contains("other.dat"));
}

}  // namespace
}  // namespace gpulab
