#include <csignal>
#include <thread>

#include "support/support.hpp"

namespace gpulab {
namespace {

constexpr const char* slow_sweep =
    "lab: faulty\nvariants: cpu\nparams: {fault: slow, n: {from: 20, to: 27, step: 1}}\ntiming: "
    "{max_seconds: 0.2}\n";

// Those that run in the desk's folder, which gpulab's workers inherit.
int processes_at(const Desk& desk) {
  std::error_code gone;
  return static_cast<int>(std::ranges::count_if(list_folder("/proc"), [&](const fs::path& process) {
    return fs::equivalent(process / "cwd", desk / ".", gone);
  }));
}

class StoppedRun : public testing::TestWithParam<int> {};

TEST(Runner, WillNotResumeWithAChangedHeader) {
  const Desk desk;
  desk.write("openmp.cpp", "#include \"body.h\"\n");
  const std::string body = read_file(source_path("plugins/vecadd/variants/openmp.cpp"));
  desk.write("body.h", body);
  desk.run("{lab: vecadd, variants: serial, params: {n: 10}, threads: 1, sources: openmp.cpp}");
  const Strings resume = {"run", "config.yaml", "-o", "results.json", "--resume"};
  EXPECT_EQ(desk.gpulab(resume).status, 0);
  desk.write("body.h", body + "int more;\n");
  EXPECT_THAT(desk.gpulab(resume).err, HasSubstr("a header that it includes"));
}

}  // namespace

TEST_P(StoppedRun, KeepsWhatIsFinishedLeavesNoWorkerAndResumes) {
  const Desk desk;
  desk.write("slow.yaml", slow_sweep);
  const auto saved = [&] {
    for (const auto& file : list_folder(desk / "results")) {
      if (file.extension() == ".json" && fs::file_size(file) > 0) return read_results(file);
    }
    return Results();
  };
  Child run(desk.command({"run", "slow.yaml"}));
  while (saved().measurements.empty() && run.running()) run.wait_readable(-1, 0.02);
  run.send_signal(GetParam());
  for (int waits = 0; processes_at(desk) > 0 && waits < 3000; ++waits)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  EXPECT_EQ(processes_at(desk), 0);
  EXPECT_EQ(run.finish(10).status, GetParam() == SIGINT ? 130 : 0);

  const Results stopped = saved();
  ASSERT_FALSE(stopped.complete);
  EXPECT_EQ(desk.gpulab({"run", "slow.yaml", "--resume"}).status, 0);
  const Results finished = saved();
  EXPECT_EQ(finished.file, stopped.file);
  EXPECT_TRUE(finished.complete);
  EXPECT_EQ(finished.measurements.size(), 8);
  EXPECT_EQ(finished.measurements[0].total->samples, stopped.measurements.at(0).total->samples);
}

INSTANTIATE_TEST_SUITE_P(Runner, StoppedRun, testing::Values(SIGINT, SIGKILL));

TEST(Runner, WillNotResumeAnotherExperiment) {
  const Desk desk;
  desk.run("lab: faulty\nvariants: cpu\n");
  const auto reply =
      desk.gpulab({"run", "config.yaml", "-o", "results.json", "--resume", "--set", "seed=9"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, HasSubstr("its config differs in seed"));
}

TEST(Runner, TwoRunsAtOnceGetAFileEach) {
  const Desk desk;
  Child first(desk.command({"run", "faulty"})), second(desk.command({"run", "faulty"}));
  EXPECT_TRUE(first.finish(100).ok() && second.finish(100).ok());
  const auto files = list_folder(desk / "results");
  ASSERT_EQ(files.size(), 2);
  for (const auto& file : files) EXPECT_TRUE(read_results(file).complete);
}

}  // namespace gpulab
