#include <csignal>

#include "course/grading/judging/sandbox.hpp"
#include "remote/frames.hpp"
#include "support/classroom.hpp"
#include "support/sshd.hpp"

namespace gpulab {
namespace {

class ClassServer : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SSHD();
    if (sandbox_obstacle()) GTEST_SKIP() << "this test needs bubblewrap";
    sshd.emplace(desk);
    desk.gpulab({"start", "vecadd", "."});
  }

  void let_in(const std::string& student, const Strings& limits = {}) {
    desk.write("roster.csv", "id,key\n" + student + ',' + read_file(sshd->make_key(student)));
    Strings arguments = {"keys", "roster.csv"};
    append(arguments, limits);
    sshd->authorize(desk.gpulab(arguments).out);
  }
  static Strings run_as(const std::string& student, const std::string& size = "n=10") {
    return {"run",
            "--host",
            student,
            "--set",
            "variants=serial",
            "--set",
            size,
            "--set",
            "threads=1",
            "--set",
            "sources=openmp.cpp",
            "-o",
            student + ".json"};
  }

  // What the server answers to messages that no gpulab would send.
  std::string answer_to(const std::vector<remote::Frame<remote::Request>>& frames) const {
    std::string sent;
    for (const auto& [message, bytes] : frames)
      sent += remote::frame_head(dump(encode(message)), bytes.size()) + bytes;
    desk.write("sent", sent);
    // The connection stays open until the server has ended.
    return run_command(
               {{"bash", "-c", "ssh ann gpulab serve --own-account < <(cat sent; sleep 100 2>&-)"},
                desk / "",
                desk.environment})
        .output;
  }

  Desk desk;
  std::optional<Sshd> sshd;
};

TEST_F(ClassServer, ChecksRunsAndProfilesInTheSandbox) {
  let_in("ann");
  const fs::path secret = sshd->home() / "secret.h";
  write_file(secret, "the secret");
  desk.write("openmp.cpp", Classroom::openmp_after(
                               fmt::format("if (access({}, F_OK) == 0) return;", dump(secret)),
                               "#include <unistd.h>"));
  EXPECT_EQ(desk.gpulab({"check", "openmp", "--host", "ann"}).status, 0);
  EXPECT_EQ(desk.gpulab(run_as("ann")).status, 0);
  EXPECT_EQ(desk.gpulab(run_as("own")).status, 1);

  desk.write("cuda.cu", fmt::format("#line 1 {}\n{}", dump(secret),
                                    read_file(source_path("plugins/vecadd/variants/cuda.cu"))));
  const Desk::Reply profiled =
      desk.gpulab({"profile", "cuda", "--set", "n=1000", "--no-rungs", "--json", "--host", "ann"});
  EXPECT_EQ(profiled.status, 0) << profiled.err;
  EXPECT_THAT(profiled.out, Not(HasSubstr("the secret")));
  EXPECT_TRUE(comes_to_hold([&] { return sshd->is_idle(); }));
}

TEST_F(ClassServer, RefusesWhatIsNotALabsJob) {
  let_in("ann");
  const auto complaint = [&](Strings arguments) {
    append(arguments, {"--host", "ann"});
    return desk.gpulab(arguments).err;
  };
  EXPECT_THAT(complaint({"run", "faulty"}), HasSubstr("ann: there is no lab \"faulty\""));
  EXPECT_THAT(complaint({"run", "--slurm", "--set", "n=10"}),
              HasSubstr("--slurm needs an account of your own"));
  desk.write("mine/main.cu", "int main() {}");
  EXPECT_THAT(complaint({"profile", "mine"}), HasSubstr("needs an account of your own"));
  const Finished shell = run_command({{"sh", "-c", "ssh ann echo a shell"}, {}, desk.environment});
  EXPECT_THAT(shell.output, Not(HasSubstr("a shell")));
}

TEST_F(ClassServer, NoPathLeadsOutOfAJob) {
  using namespace remote;
  let_in("ann");
  const fs::path secret = sshd->home() / "secret.cpp";
  write_file(secret, "the secret");
  const auto run_with = [&](const Json& config) {
    return answer_to(
        {{LabOffer{.name = "vecadd"}},
         {JobFile{{"../../../../../../../.." + sshd->home().string() + "/planted"}}, "x"},
         {RunJob{.config = config, .base = {"/../.."}}}});
  };
  for (const std::string& name : {secret.string(), "../../../../../../.." + secret.string()}) {
    EXPECT_THAT(run_with({{"sources", Json::array({{{"file", name}, {"task", "openmp"}}})}}),
                AllOf(HasSubstr("there is no file"), Not(HasSubstr("the secret"))));
  }
  EXPECT_FALSE(fs::exists(sshd->home() / "planted"));
  EXPECT_THAT(run_with({{"lab", "faulty"}, {"plugin", test_labs()}, {"variants", "cpu"}}),
              HasSubstr("vecadd has no variant"));
  EXPECT_THAT(answer_to({{LabOffer{.name = "vecadd"}}, {PartOfLab{{"vecadd.so"}}, "x"}}),
              HasSubstr("did not ask for a lab"));
}

TEST_F(ClassServer, HoldsEachKeyToItsSizeAndMemory) {
  let_in("ann", {"--size", "0.01", "--memory", "1"});
  EXPECT_THAT(desk.gpulab(run_as("ann", "n=1e8")).err, HasSubstr("this server's limit is 1"));
  desk.write("openmp.cpp", std::string(20'000, ' '));
  EXPECT_THAT(desk.gpulab(run_as("ann")).err,
              AllOf(HasSubstr("ann takes at most 10"), HasSubstr("openmp.cpp")));
  const remote::Frame<remote::Request> half{remote::JobFile{{"a"}}, std::string(6000, ' ')};
  EXPECT_THAT(answer_to({half, half}), HasSubstr("a job may send"));
}

TEST_F(ClassServer, HoldsEachKeyToItsJobsAndItsTime) {
  let_in("ann");
  let_in("bo", {"--seconds", "2"});
  desk.write("openmp.cpp", Classroom::openmp_after("pause();", "#include <unistd.h>"));
  Child first(desk.command(run_as("ann")));
  ASSERT_TRUE(comes_to_hold([&] { return fs::exists(desk / "ann.json"); }));
  EXPECT_THAT(desk.gpulab({"doctor", "--host", "ann"}).err, HasSubstr("1 job at a time"));
  const Desk::Reply other = desk.gpulab(run_as("bo", "n=[1, 2, 3]"));
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("bo: the job was stopped at this server's limit of 2 s"));
  first.send_signal(SIGINT);
  EXPECT_TRUE(comes_to_hold([&] { return sshd->is_idle(); }));
  EXPECT_THAT(desk.gpulab({"doctor", "--host", "ann"}).out, HasSubstr("1 job at a time, of 300 s"));
}

}  // namespace
}  // namespace gpulab
