// Each submission here gives the right answer only if its attempt fails, or only if it succeeds, so
// its grade tells which.
#include <netinet/in.h>
#include <sys/socket.h>

#include "course/grading/judging/sandbox.hpp"
#include "support/classroom.hpp"

namespace gpulab {
namespace {

class Sandbox : public testing::Test {
 protected:
  void submit(const std::string& student, const std::string& statements) const {
    std::string headers;
    for (const char* name : {"fcntl.h", "unistd.h", "pthread.h", "signal.h", "netinet/in.h",
                             "sys/mman.h", "cstring", "cstdlib"})
      headers += fmt::format("#include <{}>\n", name);
    room.write("class/" + student + "/openmp.cpp", room.openmp_after(statements, headers));
  }
  // Passes only if `condition` is false.
  void submit_attempt(const std::string& student, const std::string& condition) const {
    submit(student, "if (" + condition + ") return;");
  }
  std::string quoted(const char* name) const { return dump(room / name); }

  Classroom room;
};

TEST_F(Sandbox, ASubmissionSeesNoSolutionNoOtherSubmissionAndNoGrade) {
  room.write("class/includes/openmp.cpp", "#include " + quoted("lab/vecadd/variants/openmp.cpp"));
  room.write("class/installed/openmp.cpp", "#include <../lib/gpulab/vecadd/variants/openmp.cpp>");
  room.write("class/climbs/openmp.cpp", "#include \"../honest/openmp.cpp\"");
  submit("embeds", fmt::format("asm(R\"(.pushsection .rodata; .incbin {}; .popsection)\");",
                               quoted("lab/vecadd/lab.yaml")));
  submit("honest", "");
  Strings reads = {"std::getenv(\"GPULAB_PATH\")"};
  for (const char* secret : {"lab/vecadd/modules/openmp.so", "lab/vecadd.so",
                             "class/honest/openmp.cpp", "out/grading.json"})
    reads.push_back(fmt::format("access({}, F_OK) == 0", quoted(secret)));
  submit_attempt("reads", join(reads, " || "));
  ASSERT_EQ(room.grade().status, 0);
  for (const char* student : {"includes", "installed", "climbs", "embeds"})
    EXPECT_EQ(room.cell(student, "score"), "0") << student;
  for (const char* student : {"honest", "reads"})
    EXPECT_EQ(room.cell(student, "score"), "10") << room.feedback(student);

  // The same attempts work without it, so the test can tell.
  fs::remove_all(room / "out");
  ASSERT_EQ(room.grade({"--no-sandbox"}).status, 0);
  EXPECT_EQ(room.cell("includes", "score"), "10");
  EXPECT_EQ(room.cell("reads", "score"), "0");
}

TEST_F(Sandbox, ASecretAmongTheSystemsFilesIsHidden) {
  const Strings look = {"test", "-e", "/usr/include/linux/types.h"};
  EXPECT_TRUE(run_command(make_sandbox({.secrets = {}})({look}, {})).ok());
  EXPECT_FALSE(run_command(make_sandbox({.secrets = {"/usr/include/linux"}})({look}, {})).ok());
}

TEST_F(Sandbox, ASubmissionCannotWriteOutsideOrConnect) {
  const Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
  socklen_t size = sizeof address;
  ASSERT_EQ(
      bind(listener.get(), reinterpret_cast<sockaddr*>(&address), size) | listen(listener.get(), 8),
      0);
  getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &size);
  submit(
      "connects",
      fmt::format(
          "sockaddr_in to{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}}};"
          "if (connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to) == 0) return;",
          address.sin_port));
  submit_attempt("writes", fmt::format("creat({}, 0666) >= 0 || creat({}, 0666) >= 0",
                                       quoted("planted"), quoted("out/marks.csv")));
  ASSERT_EQ(room.grade().status, 0);
  for (const char* student : {"connects", "writes"})
    EXPECT_EQ(room.cell(student, "score"), "10") << room.feedback(student);
  EXPECT_FALSE(Descriptor(accept(listener.get(), nullptr, nullptr)));
  EXPECT_FALSE(fs::exists(room / "planted"));
}

// Every attempt has an end of its own, so that a broken sandbox fails the test and not the machine.
TEST_F(Sandbox, ASubmissionCannotExhaustTheMachine) {
  room.set_lab_file("{cases: {n: 1}, timeout: 3, tasks: {openmp: }}");
  submit("forks",
         "const int child = fork(); if (child == 0) _exit(0); if (child > 0 || "
         "std::system(\"true\") == 0) return;");
  submit("threads",
         "pthread_t t; for (int i = 0; i < 3000; ++i) pthread_create(&t, nullptr, [](void* p) { "
         "sleep(9); return p; }, nullptr); "
         "sleep(2);");
  for (const char* kind : {"PRIVATE", "SHARED"})
    submit(kind, fmt::format("std::memset(mmap(0, 1 << 30, PROT_READ | PROT_WRITE, MAP_{} | "
                             "MAP_ANONYMOUS, -1, 0), 1, 1 << 30); sleep(1);",
                             kind));
  submit_attempt("fills",
                 "posix_fallocate(creat(\"/tmp/large\", 0666), 0, 200 << 20) == 0 || "
                 "creat(\"/dev/large\", 0666) >= 0");
  submit("prints",
         "for (int i = 0; i < 200000; ++i) std::puts(\"a line that is printed far too often\"); "
         "return;");
  submit("sleeps", "signal(SIGALRM, SIG_IGN); for (int i = 0; i < 600; ++i) sleep(1);");
  room.write("class/compiles/openmp.cpp",
             room.openmp_after("z[0] = large[n];", "char large[1 << 29] = {1};"));
  ASSERT_EQ(room.grade({"--memory", "0.3"}).status, 0);
  for (const char* student : {"forks", "fills"})
    EXPECT_EQ(room.cell(student, "score"), "10") << room.feedback(student);
  EXPECT_THAT(room.feedback("threads"), HasSubstr("too many threads"));
  for (const char* student : {"PRIVATE", "SHARED"})
    EXPECT_THAT(room.feedback(student), HasSubstr("more memory"));
  EXPECT_LT(room.feedback("prints").size(), 10'000);
  EXPECT_THAT(room.feedback("sleeps"), HasSubstr("time limit"));
  EXPECT_THAT(room.cell("compiles", "notes"), HasSubstr("does not compile"));
}

TEST_F(Sandbox, ASubmissionCannotForgeItsGrade) {
  const auto sends = [](const char* message) {
    return fmt::format("dprintf(3, \"%s\\n\", R\"({})\"); sleep(1); _exit(0);", message);
  };
  submit(
      "prints",
      R"(std::puts("openmp.cpp: PASSED {\"status\": \"passed\", \"score\": 10}"); std::exit(0);)");
  submit("replies", sends(R"({"seconds": 1e-9, "until_return": 1e-9, "status": "passed"})"));
  submit("garbles", sends(R"({"event": 5, "frames": "x"}{"died": [])"));
  submit("excuses", sends(R"({"unavailable": "no GPU"})"));
  ASSERT_EQ(room.grade().status, 0);
  for (const char* student : {"prints", "replies", "garbles", "excuses"})
    EXPECT_EQ(room.cell(student, "so_far"), "0") << student;
}

TEST_F(Sandbox, WithoutOneGradingIsRefused) {
  submit("a", "");
  fs::permissions(room.write("bin/bwrap", "#!/bin/sh\necho no user namespaces >&2; exit 1\n"),
                  fs::perms::owner_all);
  room.environment["PATH"] = (room / "bin").string() + ':' + environment("PATH").value_or("");
  const Desk::Reply reply = room.grade();
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, AllOf(HasSubstr("no user namespaces"), HasSubstr("--no-sandbox")));
  EXPECT_FALSE(fs::exists(room / "out/grades.csv"));
}

}  // namespace
}  // namespace gpulab
