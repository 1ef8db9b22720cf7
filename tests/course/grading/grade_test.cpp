#include <csignal>

#include "course/archive.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

TEST(Grade, GivesPartialCreditAndLeavesPendingWhatItCannotJudge) {
  Classroom room;
  room.set_lab_file(R"(
cases: {whole: {n: 256}, odd: {n: 257}}
tasks: {cuda: {points: {whole: 4, odd: 6}, speed: {points: 5}}})");
  room.write("class/right/cuda.cu", room.sample("cuda/right.cu"));
  room.write("class/=half/cuda.cu",
             read_file(source_path("labs/vecadd/mistakes/cuda/grid_rounded_down.cu")));
  room.write("class/ptx/cuda.cu", room.sample("cuda/inline_ptx.cu"));
  room.write("class/host/cuda.cu",
             read_file(source_path("labs/vecadd/mistakes/cuda/computes_on_cpu.cu")));
  const Desk::Reply reply = room.grade();
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_THAT(read_file(room / "out/grades.csv"), testing::StartsWith("student,score,"));
  EXPECT_EQ(room.cell("'=half", "score"), "4");
  EXPECT_EQ(room.cell("host", "score"), "0");
  for (const auto& [student, so_far, pending] :
       {std::tuple{"right", "10", "5"}, {"ptx", "0", "15"}}) {
    EXPECT_EQ(room.cell(student, "score"), "");
    EXPECT_EQ(room.cell(student, "so_far"), so_far);
    EXPECT_EQ(room.cell(student, "pending"), pending);
  }
  EXPECT_THAT(room.feedback("=half"), HasSubstr("z[256] was never written"));
  EXPECT_THAT(read_file(room / "out/summary.md"), HasSubstr("tail-unwritten"));
}

TEST(Grade, SaysTheSameOfAFileBeforeAndAfterItPrecompilesTheHeaders) {
  Classroom room;
  room.set_lab_file("{cases: {n: [1, 257]}, tasks: {cuda: }}");
  const std::string right = room.sample("cuda/right.cu");
  const Strings files = {
      "#include <vector>\n#include <cmath>\n" + right, replace_all(right, "i < n", "i <= n"),
      replace_all(right, "x[i] +", "std::min(x[i]) +"),
      "#ifdef __CUDA_ARCH__\n#define ON_GPU 1\n#else\n#define ON_GPU 0\n#endif\n" +
          replace_all(right, "x[i] +", "ON_GPU * x[i] +")};
  const Strings verdicts = {"passed", "failed: out-of-bounds", "failed: compile-error", "passed"};
  for (const std::string turn : {"early", "late"}) {
    for (std::size_t f = 0; f < files.size(); ++f)
      room.write(fmt::format("class/{}{}/cuda.cu", turn, f), files[f]);
  }
  ASSERT_EQ(room.grade({"--jobs", "1"}).status, 0);
  for (std::size_t f = 0; f < files.size(); ++f) {
    const std::string early = fmt::format("early{}", f), late = fmt::format("late{}", f);
    EXPECT_EQ(room.cell(late, "cuda_verdict"), verdicts[f]);
    EXPECT_EQ(replace_all(room.feedback(late), late, early), room.feedback(early));
  }
}

TEST(Grade, AGroupWithACaseThatCannotRunIsPending) {
  Classroom room;
  room.set_lab_file("{cases: {a: {n: 1}, b: {n: [2, 3]}}, tasks: {cuda: {points: {a: 4, b: 6}}}}");
  room.write("class/a/cuda.cu", replace_all(room.sample("cuda/right.cu"), "if (i < n)",
                                            "if (n == 3) cudaDeviceSynchronize();\n  if (i < n)"));
  ASSERT_EQ(room.grade().status, 0);
  EXPECT_EQ(room.cell("a", "so_far"), "4");
  EXPECT_EQ(room.cell("a", "pending"), "6");
}

TEST(Grade, FeedbackHoldsNothingOfAHiddenCaseEvenIfTheCodeTriesToTell) {
  Classroom room;
  room.set_lab_file("{cases: {n: [1, 9000]}, hidden: {n: 7919}, tasks: {openmp: }}");
  const std::string remembers =
      "static std::size_t seen = 0; if (n != 1 && n != 9000) seen = n; std::printf(\"%zu\\n\", "
      "seen);";
  room.write("class/spy/openmp.cpp",
             room.openmp_after(remembers + "if (seen) { z[0] = seen; return; }"));
  ASSERT_EQ(room.grade().status, 0);
  EXPECT_EQ(room.cell("spy", "score"), "0");
  EXPECT_THAT(room.feedback("spy"), AllOf(HasSubstr("cases that are not shown"),
                                          Not(testing::ContainsRegex("7,?91[89]"))));
}

TEST(OnAQuietMachine, SpeedIsARatioToTheNamedVariantAtEachSize) {
  Classroom room;
  room.set_lab_file(
      "{cases: {n: 1}, tasks: {openmp: {speed: {points: 8, against: serial, params: {n: [1000, "
      "2000]}, full: 1000}}}}");
  room.write("class/a/openmp.cpp", room.openmp_after(""));
  room.write("class/b/openmp.cpp", room.openmp_after("if (n == 2000) return;"));
  ASSERT_EQ(room.grade().status, 0);
  if (mentions(read_file(room / "out/grades.csv"), "busy")) GTEST_SKIP() << "the machine is busy";
  const Json sizes =
      Json::parse(read_file(room / "out/records/a.json"))["tasks"]["openmp"]["speed"]["sizes"];
  ASSERT_EQ(sizes.size(), 2);
  EXPECT_NEAR(std::stod(room.cell("a", "openmp_speed")),
              4 * (sizes[0].value("ratio", 0.0) + sizes[1].value("ratio", 0.0)) / 1000, 0.01);
  EXPECT_THAT(room.feedback("a"),
              AllOf(HasSubstr("At n = 2"), HasSubstr("On the leaderboard you are")));
  EXPECT_EQ(room.cell("b", "openmp_speed_verdict"), "failed");
  EXPECT_EQ(room.cell("b", "score"), "10");
}

TEST(Grade, RegradesOnlyWhatChangedAndKeepsTheInstructorsMarks) {
  Classroom room;
  room.write("class/Åsa/openmp.cpp", room.openmp_after("return;"));
  room.write("class/007/openmp.cpp", room.openmp_after(""));
  EXPECT_THAT(room.grade().err, HasSubstr("2 graded, 0 unchanged"));
  const std::string seed = read_file(room / "out/grading.json");
  const std::string marks =
      "\xef\xbb\xbfStudent;extra report;openmp;mine;comment\r\nÅsa;1,5;;=1+1;\"good; "
      "late\"\r\n7;;2;;\r\n";
  room.write("out/marks.csv", marks);
  room.write("class/Åsa/openmp.cpp", room.openmp_after(""));
  room.write("class/new/notes.txt", "");
  room.set_lab_file("{cases: {n: [1, 100]}, tasks: {openmp: {points: 20}}}");
  EXPECT_THAT(room.grade().err,
              AllOf(HasSubstr("2 graded, 1 unchanged"), HasSubstr("\"mine\" is not counted")));
  EXPECT_EQ(room.cell("Åsa", "score"), "21.5");
  EXPECT_EQ(room.cell("007", "score"), "2");
  EXPECT_THAT(room.feedback("Åsa"), HasSubstr("good; late"));
  EXPECT_EQ(read_file(room / "out/marks.csv"), marks + "new;;;;\r\n");
  EXPECT_EQ(read_file(room / "out/grading.json"), seed);
  EXPECT_THAT(room.grade({"--seed", "5"}).err, HasSubstr("3 graded"));
  room.write("out/marks.csv", "student,score\nnew,ten\n");
  EXPECT_THAT(room.grade().err, HasSubstr("marks.csv:2: in the column score"));
}

TEST(Grade, GoesOnAfterAKill) {
  Classroom room;
  for (const char* student : {"a", "c"})
    room.write(fs::path("class") / student / "openmp.cpp", room.openmp_after(""));
  room.write("class/b/openmp.cpp", room.openmp_after("sleep(600);", "#include <unistd.h>"));
  Child first(room.command({"grade", "lab", "class", "-o", "out", "-j1"}));
  while (first.running() && !fs::exists(room / "out/records/a.json")) first.wait_readable(-1, 0.02);
  first.send_signal(SIGKILL);
  first.finish(10);
  room.write("class/b/openmp.cpp", room.openmp_after(""));
  EXPECT_THAT(room.grade().err, HasSubstr("2 graded, 1 unchanged"));
  for (const char* student : {"a", "b", "c"}) EXPECT_EQ(room.cell(student, "score"), "10");
}

TEST(Grade, ReportsEachBadSubmissionAndGoesOn) {
  Classroom room;
  const std::string right = room.openmp_after("");
  room.write("class/missing/report.pdf", "");
  room.write("class/misnamed/My OpenMP (1).cpp.txt", right);
  room.write("class/nested/lab 1/src/openmp.cpp", "#include \"mine.hpp\"\n");
  room.write("class/nested/lab 1/src/mine.hpp", right);
  room.write("class/doubled/a/openmp.cpp", right);
  room.write("class/doubled/b/openmp.cpp", right + "// newer\n");
  room.write("class/broken/openmp.cpp", "void vecadd(");
  room.write("class/damaged/work.zip", "PK\3\4 and no more");
  write_archive(room / "class/escapes/work.zip", {{"../../openmp.cpp", right}});
  write_archive(room / "class/zipped.zip", {{"openmp.cpp", right}});
  fs::create_directory(room / "class/linked");
  fs::create_symlink(room / "lab/vecadd/variants/openmp.cpp", room / "class/linked/openmp.cpp");
  ASSERT_EQ(room.grade().status, 0);
  for (const auto& [student, score, note] : {std::tuple{"missing", "0", "is missing"},
                                             {"misnamed", "10", "is misnamed"},
                                             {"nested", "10", "is nested"},
                                             {"doubled", "", "is doubled"},
                                             {"broken", "0", "does not compile"},
                                             {"damaged", "0", "cannot be unpacked"},
                                             {"escapes", "0", "outside its folder"},
                                             {"zipped", "10", ""},
                                             {"linked", "0", "is missing"}}) {
    EXPECT_EQ(room.cell(student, "score"), score) << student;
    EXPECT_THAT(room.cell(student, "notes"), HasSubstr(note));
    EXPECT_THAT(room.feedback(student), HasSubstr(note));
  }
}

TEST(Grade, TakesCanvassZipAndFillsItsSheet) {
  Classroom room;
  write_archive(room / "submissions.zip",
                {{"doejane_11_500_openmp.cpp", room.openmp_after("return;")},
                 {"doejane_LATE_11_612_openmp-1.cpp", room.openmp_after("")},
                 {"doejane_12_501_report.pdf", ""}});
  const std::string top =
      "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Lab 1: vecadd (8),Final\n    Points "
      "Possible,,,,,5.00,10.00,(read "
      "only)\n";
  room.write("export.csv", top +
                               "\"Doe, Jane\",11,007,jd,A,4.50,,90\n\"Doe, "
                               "Jane\",12,008,jd2,A,EX,,1\nAbsent,13,,,A,,3.00,\n");
  ASSERT_EQ(room.grade({"--sheet", "export.csv"}, "submissions.zip").status, 0);
  EXPECT_EQ(room.cell("doejane (11)", "late"), "late");
  EXPECT_EQ(read_file(room / "out/export-filled.csv"),
            top +
                "\"Doe, Jane\",11,007,jd,A,4.50,10,90\n\"Doe, "
                "Jane\",12,008,jd2,A,EX,0,1\nAbsent,13,,,A,,3.00,\n");

  room.write("moved.csv", "vecadd (8),Section,Student,ID\n20,,Points Possible,\n,A,Jane,11\n");
  EXPECT_THAT(room.grade({"--sheet", "moved.csv"}, "submissions.zip").err,
              HasSubstr("moved.csv is out of 20"));
  EXPECT_THAT(read_file(room / "out/moved-filled.csv"), HasSubstr("\n10,A,Jane,11\n"));
}

TEST(Grade, TakesMoodlesZipAndFillsItsSheetInAnyLanguage) {
  Classroom room;
  write_archive(room / "kurs.zip",
                {{"张 伟_31_assignsubmission_file_/openmp.cpp", room.openmp_after("")},
                 {"Jörg Öz_32_assignsubmission_file_openmp.cpp", room.openmp_after("return;")}});
  const auto sheet = [](const char* first, const char* second) {
    return fmt::format(
        "\xef\xbb\xbfID;Name;Status;Bewertung;Bestwertung;Feedback\r\nTeilnehmer/in31;\"张 "
        "伟\";ok;{};12,50;\"a\r\nb\"\r\n"
        "Teilnehmer/in32;Jörg Öz;ok;{};12,50;\r\n",
        first, second);
  };
  room.write("bewertungen.csv", sheet("", ""));
  EXPECT_THAT(room.grade({"--sheet", "bewertungen.csv"}, "kurs.zip").err,
              HasSubstr("--out-of 12.5"));
  ASSERT_EQ(room.grade({"--sheet", "bewertungen.csv", "--out-of", "12.5"}, "kurs.zip").status, 0);
  EXPECT_EQ(room.cell("张 伟", "score"), "10");
  EXPECT_EQ(read_file(room / "out/bewertungen-filled.csv"), sheet("12,5", "0"));
}

TEST(Grade, TheGradescopeZipGradesOnItsOwn) {
  Classroom room;
  room.set_lab_file("{cases: {n: 100}, tasks: {openmp: , cuda: {speed: {points: 5}}}}");
  ASSERT_EQ(room.gpulab({"grade", "lab", "--gradescope", "-o", "autograder.zip"}).status, 0);
  fs::remove_all(room / "lab");
  fs::permissions(room / "", fs::perms::others_exec, fs::perm_options::add);
  Allowance allowance{1e9, 1000};
  unpack_archive(room / "autograder.zip", room / "source", allowance);
  room.write("submission/cuda.cu", room.sample("cuda/right.cu"));
  room.write("submission/openmp.cpp",
             fmt::format("#include \"{}\"\n", (room / "source/lab/vecadd/lab.yaml").string()));
  for (const char* script : {"source/setup.sh", "source/run_autograder"}) {
    Command command{{"bash", room / script}, "/", room.environment};
    command.environment.insert_or_assign("AUTOGRADER", room / "");
    const Finished done = run_command(command);
    ASSERT_TRUE(done.ok()) << done.output;
  }
  const Json tests = Json::parse(read_file(room / "results/results.json")).at("tests");
  EXPECT_THAT(tests[0].value("output", ""),
              testing::ContainsRegex("Permission denied|No such file"));
  EXPECT_EQ(tests[0].at("status"), "failed");
  EXPECT_EQ(tests[1].at("score"), 10);
  EXPECT_EQ(tests[2].at("max_score"), 0);
}

}  // namespace
}  // namespace gpulab
