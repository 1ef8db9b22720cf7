#include <unistd.h>

#include "base/clock.hpp"
#include "support/classroom.hpp"
#include "support/sshd.hpp"

namespace gpulab {
namespace {

// A real controller and one node, on loopback, with all their files in a folder of their own.
class Slurm : public testing::Test {
 protected:
  void SetUp() override {
    if (geteuid() != 0 || !fs::exists("/usr/sbin/slurmd") || !fs::exists("/usr/sbin/slurmctld"))
      GTEST_SKIP() << "this test needs root, slurmctld, slurmd and munge";
    // The daemons listen where this machine's name points.
    ASSERT_EQ(unshare(CLONE_NEWUTS) | sethostname("localhost", 9), 0) << last_error();
    const std::string at = state.path();
    write_file(state / "key", sha256(at));
    write_file(state / "slurm.conf", fmt::format(R"(ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort={1}
SlurmdPort={2}
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket={0}/munge
StateSaveLocation={0}
SlurmdSpoolDir={0}
SlurmctldPidFile={0}/controller.pid
SlurmdPidFile={0}/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=course Nodes=ALL Default=YES State=UP
)",
                                                 at, free_port(), free_port()));
    write_file(state / "cgroup.conf",
               "CgroupPlugin=cgroup/v1\n");  // the newer one would want systemd
    room.environment["SLURM_CONF"] = state / "slurm.conf";
    start({"/usr/sbin/munged", "-Ff", "--key-file=" + at + "/key", "--socket=" + at + "/munge",
           "--pid-file=" + at + "/munge.pid", "--seed-file=" + at + "/seed"});
    await([&] { return fs::exists(state / "munge"); });
    start({"/usr/sbin/slurmctld", "-D"});
    start({"/usr/sbin/slurmd", "-D", "-N", "localhost"});
    await([&] { return mentions(slurm({"sinfo", "-h", "-o", "%T"}), "idle"); });
  }

  void start(const Strings& arguments) {
    daemons.push_back(std::make_unique<Child>(Command{arguments, "/", room.environment}));
  }
  std::string slurm(const Strings& arguments) const {
    return run_command({arguments, "/", room.environment}, 30).output;
  }

  void await(const std::function<bool()>& holds) {
    for (const Stopwatch waited; !holds(); daemons.back()->wait_readable(-1, 0.1)) {
      if (waited.seconds() < 120) continue;
      std::string logs;
      for (const auto& daemon : daemons) logs += daemon->take_output();
      throw Error("Slurm does not answer:\n{}", logs);
    }
  }

  // Runs gpulab with job 2 of its array held in a call until it is cancelled.
  Finished with_a_job_killed(const Strings& arguments) {
    room.write("hold", "");
    Child command(room.command(arguments));
    await([&] { return fs::exists(room / "held") || !command.running(); });
    slurm({"scancel", split(slurm({"squeue", "-h", "-o", "%F"}), "\n").at(0) + "_2"});
    const Ending ending = command.finish(300);
    fs::remove(room / "hold");
    return {ending, command.take_output()};
  }

  std::string holds_if(const std::string& condition) const {
    return room.openmp_after(
        fmt::format("if ({} && access({}, F_OK) == 0) {{ creat({}, 0666); sleep(600); }}",
                    condition, dump(room / "hold"), dump(room / "held")),
        "#include <fcntl.h>\n#include <unistd.h>");
  }

  TempFolder state;
  Classroom room;
  std::vector<std::unique_ptr<Child>> daemons;
};

Strings verdicts_in(const fs::path& file) {
  Strings verdicts;
  for (const auto& m : read_results(file).measurements)
    verdicts.push_back(fmt::format("{} {} {}", m.key(), name_of(m.status), m.saved.size()));
  return verdicts;
}

TEST_F(Slurm, ARunWithALostJobResumesToTheLocalVerdicts) {
  room.write("openmp.cpp", holds_if("n == 200"));
  room.write("wrong.cpp", room.openmp_after("if (n == 300) return;"));
  const std::string config = "a b'$(x).yaml", output = "50% 中/r.json";
  room.write(config,
             "{lab: vecadd, variants: [serial, cuda], params: {n: [100, 200, 300]}, sources: "
             "[openmp.cpp, wrong.cpp], threads: "
             "1, save: txt}");
  EXPECT_EQ(room.gpulab({"run", config, "-o", "local.json"}).status, 1);
  Strings arguments = {"run", config, "-o", output, "--slurm", "--sbatch=-p course --time=5"};
  EXPECT_THAT(with_a_job_killed(arguments).output,
              testing::ContainsRegex("Slurm job [0-9]+_2 was lost"));
  EXPECT_EQ(read_results(room / output).measurements.size(), 8);
  arguments.emplace_back("--resume");
  EXPECT_THAT(room.gpulab(arguments).err, Not(HasSubstr("lost")));
  EXPECT_EQ(verdicts_in(room / output), verdicts_in(room / "local.json"));
  EXPECT_TRUE(
      fs::exists(room / "50% 中" / read_results(room / output).measurements.at(0).saved.at(0)));
  EXPECT_EQ(split(slurm({"squeue", "-h", "-r", "--states=all", "-o", "%i"}), "\n").size(), 4);
  EXPECT_THAT(room.gpulab({"run", config, "--slurm", "--sbatch=-p absent"}).err,
              HasSubstr("Slurm did not take the jobs"));
}

TEST_F(Slurm, ARunThroughALoginNodeKeepsItsFinishedPartsAndResumes) {
  SKIP_WITHOUT_SSHD();
  const Sshd login(room, {{"SLURM_CONF", state / "slurm.conf"}});
  room.write("c.yaml", fmt::format("{{lab: vecadd, variants: serial, params: {{n: [100, 200]}}, "
                                   "sources: {}, threads: 1, save: txt}}",
                                   dump(room.write("openmp.cpp", holds_if("n == 200")))));
  Strings arguments = {"run", "c.yaml", "-o", "r.json", "--slurm", "--host", "own"};
  EXPECT_THAT(with_a_job_killed(arguments).output, HasSubstr("_2 was lost"));
  const Results first = read_results(room / "r.json");
  EXPECT_EQ(first.measurements.size(), 2);
  arguments.emplace_back("--resume");
  EXPECT_EQ(room.gpulab(arguments).status, 0);
  const Results all = read_results(room / "r.json");
  ASSERT_EQ(all.measurements.size(), 4);
  EXPECT_EQ(Json(all.measurements[0]), Json(first.measurements.at(0)));
  for (const Measurement& m : all.measurements) EXPECT_TRUE(fs::exists(room / m.saved.at(0)));
  EXPECT_EQ(split(slurm({"squeue", "-h", "-r", "--states=all", "-o", "%i"}), "\n").size(), 3);
}

TEST_F(Slurm, AGradingWithALostJobResumesToTheLocalGrades) {
  room.set_lab_file("{cases: {n: [1, 100]}, timeout: 200, tasks: {openmp: }}");
  room.write("class/a/openmp.cpp", room.openmp_after(""));
  room.write("class/b/openmp.cpp", holds_if("true"));
  room.write("class/c/openmp.cpp", room.openmp_after("return;"));
  ASSERT_EQ(room.gpulab({"grade", "lab", "class", "-o", "local"}).status, 0);
  // Only outside the sandbox can the submission see that it is to wait.
  const Finished first =
      with_a_job_killed({"grade", "lab", "class", "-o", "out", "--slurm", "--no-sandbox"});
  EXPECT_EQ(first.status, 1);
  EXPECT_THAT(first.output, AllOf(testing::ContainsRegex("Slurm job [0-9]+_2 was lost"),
                                  HasSubstr("Not graded: b")));
  EXPECT_EQ(room.cell("b", "score"), "");
  EXPECT_EQ(room.grade({"--slurm"}).status, 0);
  EXPECT_EQ(read_file(room / "out/grades.csv"), read_file(room / "local/grades.csv"));
}

TEST(Parts, OfAnyOtherSchedulerMergeIntoOneFile) {
  const Desk desk;
  desk.write("c.yaml",
             "{lab: vecadd, variants: [serial, openmp], params: {n: [10, 20, 30]}, timing: "
             "{max_seconds: 0.05}}");
  ASSERT_EQ(desk.gpulab({"run", "c.yaml", "-o", "local.json"}).status, 0);
  ASSERT_EQ(desk.gpulab({"run", "c.yaml", "-o", "r.json", "--part", "2/2"}).status, 0);
  EXPECT_THAT(desk.gpulab({"run", "c.yaml", "-o", "r.json", "--merge"}).err,
              HasSubstr("Part 1/2 is missing"));
  ASSERT_EQ(desk.gpulab({"run", "c.yaml", "-o", "r.json", "--part", "1/2"}).status, 0);
  EXPECT_EQ(desk.gpulab({"run", "c.yaml", "-o", "r.json", "--merge"}).status, 0);
  EXPECT_EQ(verdicts_in(desk / "r.json"), verdicts_in(desk / "local.json"));
}

// A second cluster would need slurmdbd and a database, so scripts stand in.
TEST(SlurmClusters, AJobIsFollowedOnTheClusterThatTookIt) {
  Classroom room;
  for (const auto& [name, script] :
       {std::pair{"sbatch", "echo '7;far'"},
        {"squeue", "echo \"$@\" >asked; echo 'CLUSTER: far'; echo COMPLETED"}})
    fs::permissions(room.write(fs::path("bin") / name, fmt::format("#!/bin/sh\n{}\n", script)),
                    fs::perms::owner_all);
  room.environment["PATH"] =
      fmt::format("{}:{}", (room / "bin").string(), environment("PATH").value_or(""));
  room.write("class/a/openmp.cpp", "");
  EXPECT_THAT(room.grade({"--slurm", "--sbatch=-M far"}).err, HasSubstr("Slurm job 7_1 was lost"));
  EXPECT_THAT(read_file(room / "asked"),
              AllOf(HasSubstr("--clusters=far"), HasSubstr("--jobs=7 ")));
}

}  // namespace
}  // namespace gpulab
