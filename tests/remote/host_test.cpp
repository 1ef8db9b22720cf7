#include <csignal>

#include "support/classroom.hpp"
#include "support/sshd.hpp"

namespace gpulab {
namespace {

class OnAHost : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_SSHD();
    sshd.emplace(desk);
  }

  std::string one_line_from(const Strings& arguments) const {
    const Desk::Reply reply = desk.gpulab(arguments);
    EXPECT_EQ(reply.status, 2);
    EXPECT_EQ(lines_of(reply.err).size(), 1) << reply.err;
    return reply.err;
  }
  void replace_far_gpulab(const std::string& script) const {
    const fs::path file = sshd->home() / ".local/bin/gpulab";
    fs::remove(file);
    write_file(file, "#!/bin/sh\n" + script);
    fs::permissions(file, fs::perms::owner_all);
  }

  // A run whose last job holds on, stopped there.
  Finished stop_a_run(const std::function<void(const Child&)>& stop) {
    desk.write("hold", "");
    desk.write("openmp.cpp",
               Classroom::openmp_after(
                   fmt::format("if (n == 20 && access({}, F_OK) == 0) {{ std::ofstream({}) << "
                               "getpid() << std::endl; pause(); }}",
                               dump(desk / "hold"), dump(desk / "held")),
                   "#include <fstream>\n#include <unistd.h>"));
    desk.write("c.yaml",
               "{lab: vecadd, host: own, variants: serial, params: {n: [10, 20]}, threads: 1, "
               "sources: openmp.cpp, timeout: 600}");
    Child run(desk.command({"run", "c.yaml", "--events"}));
    std::string events;
    EXPECT_TRUE(comes_to_hold([&] {
      events += run.take_output();
      return mentions(events, "\"done\":3") && fs::exists(desk / "held") &&
             !fs::is_empty(desk / "held");
    })) << events;
    stop(run);
    const Ending ending = run.finish(120);
    const fs::path worker = "/proc/" + trim(read_file(desk / "held"));
    EXPECT_TRUE(comes_to_hold([&] { return !fs::exists(worker) && sshd->is_idle(); }));
    fs::remove(desk / "hold");
    return {ending, run.take_output()};
  }

  void expect_to_resume() const {
    const fs::path file = list_folder(desk / "results").at(0);
    const Results kept = read_results(file);
    ASSERT_EQ(kept.measurements.size(), 3);
    EXPECT_FALSE(kept.complete);
    EXPECT_EQ(desk.gpulab({"run", "c.yaml", "--resume"}).status, 0);
    const Results all = read_results(file);
    ASSERT_EQ(all.measurements.size(), 4);
    EXPECT_EQ(Json(all.measurements[2]), Json(kept.measurements[2]));
  }

  Desk desk;
  std::optional<Sshd> sshd;
};

TEST_F(OnAHost, ARunLeavesResultsAndOutputsHereWhateverItsFilesAreCalled) {
  write_file(sshd->home() / ".bashrc", "echo Welcome to the cluster; printf no-newline");
  const std::string folder = "a b'$(touch pwned);中", name = "`touch pwned` \"x\".cpp";
  desk.write("common/add.h", Classroom::openmp_after(""));
  desk.write(folder + "/" + name, "#include \"../common/add.h\"\n");
  desk.write(folder + "/c.yaml",
             dump({{"lab", "vecadd"},
                   {"variants", "serial"},
                   {"threads", 1},
                   {"save", "txt"},
                   {"sources", Json::array({{{"file", name}, {"task", "openmp"}}})}}));
  const Desk::Reply reply =
      desk.gpulab({"run", folder + "/c.yaml", "--host", "own", "--set", "n=[1, 100]", "--set",
                   "title=$(touch pwned)", "-o", "r.json"});
  ASSERT_EQ(reply.status, 0) << reply.err;
  const Results results = read_results(desk / "r.json");
  EXPECT_EQ(results.title, "$(touch pwned)");
  ASSERT_EQ(results.measurements.size(), 4);
  for (const Measurement& m : results.measurements)
    EXPECT_EQ(split(read_file(desk / m.saved.at(0)), " \n").size(), m.params["n"]);
  EXPECT_FALSE(fs::exists(sshd->home() / "pwned") || fs::exists(desk / "pwned"));
  EXPECT_TRUE(comes_to_hold([&] { return sshd->is_idle(); }));
}

TEST_F(OnAHost, ACheckAndAProfileSayWhatTheySayHere) {
  desk.gpulab({"start", "matmul", "."});
  desk.write("openmp.cpp", replace_all(read_file(source_path("plugins/matmul/variants/serial.cpp")),
                                       "j < n", "j < n && j < 2"));
  desk.write("tiled.cu", read_file(source_path("plugins/matmul/variants/naive.cu")));
  const Strings check = {"check", "openmp"}, profile = {"profile",    "tiled", "--set",   "size=64",
                                                        "--no-rungs", "--on",  "emulator"};
  const auto there = [&](Strings arguments) {
    append(arguments, {"--host", "own"});
    return desk.gpulab(arguments);
  };
  const Desk::Reply checked = there(check), profiled = there(profile);
  EXPECT_EQ(checked.status, 1);
  EXPECT_TRUE(fs::exists(desk / "results/openmp-difference.png"));
  EXPECT_TRUE(fs::exists(desk / "profiles/tiled.json"));
  EXPECT_EQ(replace_all(checked.out, (desk / "").string(), ""), desk.gpulab(check).out);
  EXPECT_EQ(profiled.out, desk.gpulab(profile).out);
}

TEST_F(OnAHost, AProgramGoesWithItsHeadersAndTheFilesThatItsArgumentsName) {
  desk.write("data/fixed.txt", "");
  desk.write("inc2/size.h", "constexpr int threads = 32;");
  desk.write("a.cu", R"(#include <cstdio>
#include <size.h>
__global__ void fill(int* out) { out[threadIdx.x] = 1; }
int main(int, char** argv) {
  int* out;
  cudaMalloc(&out, 4 * threads);
  fill<<<1, threads>>>(out);
  const bool finds = std::fopen(argv[1] + 5, "r") && std::fopen("data/fixed.txt", "r");
  return finds ? cudaDeviceSynchronize() : 9;
})");
  const Desk::Reply reply = desk.gpulab({"profile", "a.cu", "-I", desk / "inc2", "--host", "own",
                                         "--", "--in=" + desk.write("in.txt", "").string()});
  EXPECT_EQ(reply.status, 0) << reply.out << reply.err;
  EXPECT_THAT(reply.out, HasSubstr("out[threadIdx.x] = 1"));
}

TEST_F(OnAHost, AHeaderGoesHoweverItIsNamed) {
  for (const char* name : {"a.h", "b.h", "real/c.h", "real/d.h", "e.h"}) desk.write(name, "");
  fs::create_directories(desk / "empty");
  fs::create_directories(desk / "real/below");
  fs::create_directory_symlink("real/below", desk / "link");
  desk.write("openmp.cpp", Classroom::openmp_after("", R"(#include "empty/../a.h"
#include \
  "b.h"
#include "link/../c.h"
#define QUOTED(x) #x
#include QUOTED(real/d.h)
#include CHOSEN)"));
  desk.run(R"({lab: vecadd, host: own, variants: [], params: {n: 1}, threads: 1,
              sources: [{file: openmp.cpp, defines: {CHOSEN: '"e.h"'}}]})");
}

TEST_F(OnAHost, AnInstructorsPluginIsSentOnce) {
  const Strings run = {"run", "faulty", "--set", "variants=cpu", "--host", "own"};
  ASSERT_EQ(desk.gpulab(run).status, 0);
  const std::vector<fs::path> kept = list_folder(sshd->home() / ".cache/gpulab/labs");
  ASSERT_EQ(kept.size(), 1);
  write_file(kept[0] / "mark", "");
  EXPECT_EQ(desk.gpulab(run).status, 0);
  EXPECT_TRUE(fs::exists(kept[0] / "mark"));
}

TEST_F(OnAHost, CtrlCStopsTheFarEndAndKeepsWhatIsFinished) {
  const Finished run = stop_a_run([](const Child& child) { child.send_signal(SIGINT); });
  EXPECT_EQ(run.status, 130);
  EXPECT_THAT(run.output, HasSubstr("3 measurements kept"));
  expect_to_resume();
}

TEST_F(OnAHost, ACutConnectionStopsTheFarEndAndKeepsWhatIsFinished) {
  const Finished run = stop_a_run([&](const Child&) { kill(sshd->ssh_process(), SIGKILL); });
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.output, AllOf(HasSubstr("connection to own was lost"), HasSubstr("--resume")));
  expect_to_resume();
}

TEST_F(OnAHost, DoctorSpeaksOfTheHostThatTheFlagOrTheVariableNames) {
  desk.environment["GPULAB_HOST"] = "own";
  EXPECT_THAT(desk.gpulab({"doctor"}).out, AllOf(HasSubstr(" on own, "), HasSubstr("yes  labs")));
  EXPECT_THAT(one_line_from({"doctor", "--host", "closed"}), HasSubstr("cannot reach closed"));
  EXPECT_EQ(desk.gpulab({"run", "faulty", "--set", "variants=cpu", "--set", "host=closed", "--host",
                         "none"})
                .status,
            0);
}

TEST_F(OnAHost, EachWayOfNotGettingThereHasOneLineAndLeavesNoFile) {
  const auto complaint = [&](const std::string& host) {
    return one_line_from({"run", "vecadd", "--host=" + host});
  };
  sshd->make_key("stranger");
  EXPECT_THAT(complaint("stranger"), HasSubstr("refused your key"));
  EXPECT_THAT(complaint("-oProxyCommand=touch pwned"), HasSubstr("not the name of a host"));
  EXPECT_THAT(complaint("a;b"), HasSubstr("not the name of a host"));
  replace_far_gpulab("echo 'gpulab-serve 9.0.0 (protocol 7)'; cat");
  EXPECT_THAT(complaint("own"), HasSubstr("own has gpulab 9.0.0"));
  replace_far_gpulab("echo 'The following arguments were not expected: --own-account serve'");
  EXPECT_THAT(complaint("own"), HasSubstr("older gpulab"));
  fs::remove(sshd->home() / ".local/bin/gpulab");
  if (!fs::exists("/usr/bin/gpulab") && !fs::exists("/usr/local/bin/gpulab")) {
    EXPECT_THAT(complaint("own"), HasSubstr("there is no gpulab on own"));
  }
  EXPECT_FALSE(fs::exists(desk / "results"));
}

}  // namespace
}  // namespace gpulab
