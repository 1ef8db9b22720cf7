// What goes wrong with the machine must not become a mark, and no verdict outlives its basis.
#include <csignal>

#include "course/grading/judging/sandbox.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

TEST(MachineFaults, AFullDiskIsPendingAndTriedAgain) {
  Classroom room;
  room.write("class/a/openmp.cpp", room.openmp_after(""));
  fs::create_directory(room / "small");
  Command command = room.command({"grade", "lab", "class", "-o", "out"});
  command.arguments.insert(
      command.arguments.begin(),
      {"unshare", "-rm", "sh", "-c",
       "mount -t tmpfs -o size=40k none small && TMPDIR=$PWD/small \"$@\"", "sh"});
  const Finished full = run_command(command);
  ASSERT_TRUE(full.ok()) << full.output;
  EXPECT_EQ(room.cell("a", "openmp_verdict"), "pending");
  room.grade();
  EXPECT_EQ(room.cell("a", "score"), "10");
}

TEST(MachineFaults, ATimeoutOrAKillCountsOnlyWhenItComesAgain) {
  Classroom room;
  room.set_lab_file("{cases: {n: 1}, timeout: 1, tasks: {openmp: }}");
  const auto submit = [&](const std::string& student, const char* statement) {
    const std::string once =
        fmt::format("if (unlink({}) == 0) {};", dump(room.write(student, "")), statement);
    room.write("class/" + student + "/openmp.cpp",
               room.openmp_after(once, "#include <unistd.h>\n#include <csignal>"));
  };
  submit("stalled", "sleep(60)");
  submit("killed", "raise(SIGKILL)");
  ASSERT_EQ(room.grade({"--no-sandbox"}).status, 0);
  for (const char* student : {"stalled", "killed"}) {
    EXPECT_FALSE(fs::exists(room / student));
    EXPECT_EQ(room.cell(student, "score"), "10") << room.feedback(student);
  }
}

TEST(MachineFaults, CodeThatIsKilledIsNotRunOnEveryCase) {
  Classroom room;
  room.set_lab_file("{cases: {n: [1, 2, 3, 4, 5, 6, 7, 8]}, tasks: {openmp: }}");
  const std::string counts =
      fmt::format("std::ofstream({}, std::ios::app) << '.';", dump(room.write("calls", "")));
  room.write("class/a/openmp.cpp", room.openmp_after(counts + "raise(SIGKILL);",
                                                     "#include <csignal>\n#include <fstream>"));
  room.grade({"--no-sandbox"});
  EXPECT_EQ(room.cell("a", "score"), "0");
  EXPECT_THAT(read_file(room / "calls"), testing::AnyOf("..", "..."))
      << "once, once to confirm it, and once more if the machine's load rose meanwhile";
}

TEST(MachineFaults, ADamagedRecordIsMadeAnew) {
  Classroom room;
  room.write("class/a/openmp.cpp", room.openmp_after(""));
  room.grade();
  room.write("out/records/a.json", "{\"format\": 2, \"tas");
  EXPECT_THAT(room.grade().err, HasSubstr("1 graded"));
  EXPECT_EQ(room.cell("a", "score"), "10");
}

TEST(MachineFaults, AVerdictIsMadeAnewWhenALimitOrALabsHeaderChanges) {
  Classroom room;
  room.write("lab/vecadd/starters/given.h", "#define WRONG 1");
  room.write("class/a/openmp.cpp", room.openmp_after("if (WRONG) return;", "#include \"given.h\""));
  room.grade();
  EXPECT_EQ(room.cell("a", "openmp_verdict"), "failed: unwritten");
  room.write("lab/vecadd/starters/given.h", "#define WRONG 0");
  room.grade();
  EXPECT_EQ(room.cell("a", "score"), "10");
  const auto basis = [&] {
    return Json::parse(read_file(room / "out/records/a.json")).at("tasks").at("openmp").at("basis");
  };
  const Json before = basis();
  room.grade({"--memory", "3"});
  const Json after = basis();
  EXPECT_NE(after, before);
  room.grade();
  EXPECT_EQ(basis(), after);
}

TEST(MachineFaults, BubblewrapsComplaintGetsTheFixThatFits) {
  const std::string denied = "bwrap: setting up uid map: Permission denied";
  EXPECT_THAT(bubblewrap_fix(denied, true), HasSubstr("apparmor_parser -r"));
  EXPECT_THAT(bubblewrap_fix(denied, false), Not(HasSubstr("AppArmor")));
  EXPECT_THAT(bubblewrap_fix("bwrap: Unknown option --size", true), HasSubstr("0.7"));
}

}  // namespace
}  // namespace gpulab
