#include <deque>

#include "machine/gpu_turn.hpp"
#include "plugin/catalog.hpp"
#include "results/analysis.hpp"
#include "support/classroom.hpp"
#include "support/sshd.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

// Stand-ins for the driver and NVML, and a vecadd whose variant `cuda` is really for the CPU. It
// prints which GPU it was given.
class SharedGpu : public testing::Test {
 protected:
  SharedGpu() {
    room.environment["CUDA_VISIBLE_DEVICES"] = "4,5,6";
    room.environment.insert({{"LD_LIBRARY_PATH", install_prefix() / "tests/driver"},
                             {"FAKE_CUDA", "13000"},
                             {"FAKE_CAPABILITY", "80"},
                             {"FAKE_PROGRAMS", room / "programs"},
                             {"GPULAB_TURNS", room / ""}});
    room.write("c.yaml",
               "{lab: vecadd, plugin: lab, variants: [serial, cuda], params: {n: 1000}, timing: "
               "{max_seconds: 0.1}}");
    set_variant("");
  }

  void set_variant(const std::string& statements) const {
    const LabPointer lab = load_plugin(room / "lab/vecadd.so");
    const fs::path source =
        room.write("cuda.cpp", fmt::format(R"(#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <unistd.h>
#include <utility>
{} {{
  {}
  std::printf("on GPU %s\n", std::getenv("CUDA_VISIBLE_DEVICES"));
  for (std::size_t i = 0; i < n; ++i) z[i] = x[i] + y[i];
}})",
                                           lab->functions[0].signature.text, statements));
    install_module(build_module({.interface = lab->interface_of(lab->variants[0]),
                                 .source = source,
                                 .cache = room.environment.at("GPULAB_CACHE") + "/modules"}),
                   room / "lab/vecadd/modules/cuda.so");
  }
  Desk::Reply run(const Strings& flags = {}) const {
    Strings arguments = {"run", "c.yaml", "-o", "r.json"};
    append(arguments, flags);
    return room.gpulab(arguments);
  }
  Measurement on_gpu() const { return read_results(room / "r.json").measurements.at(1); }
  // Of the GPU on PCI bus 0.
  GpuTurn take_turn() const {
    setenv("GPULAB_TURNS", (room / "").c_str(), 1);
    GpuTurn turn({.gpus = {{.pci_bus_id = "00000001:00:01.0"}}}, 1);
    unsetenv("GPULAB_TURNS");
    return turn;
  }

  Classroom room;
};

TEST_F(SharedGpu, ATraceWithNoRecordsIsNoKernelTimesAndNoFault) {
  EXPECT_THAT(run().out, HasSubstr("No kernel times"));
  EXPECT_EQ(on_gpu().standing(), "ok");
}

TEST_F(SharedGpu, ARunWaitsForItsTurnAndSaysHowManyAreAhead) {
  std::optional<GpuTurn> turn = take_turn();
  std::deque<Child> runs;
  for (const std::string ahead : {"1 run", "2 runs"}) {
    Child& waiting = runs.emplace_back(room.command({"run", "c.yaml"}));
    std::string said;
    EXPECT_TRUE(comes_to_hold([&] { return mentions(said += waiting.take_output(), "ahead"); }));
    EXPECT_EQ(said, "Waiting for the GPU: " + ahead + " ahead.\n");
  }
  turn.reset();
  for (Child& waiting : runs) EXPECT_TRUE(waiting.finish(120).ok());
}

TEST_F(SharedGpu, OfSeveralItTakesOneThatIsIdle) {
  room.environment["FAKE_GPUS"] = "3";
  const GpuTurn turn = take_turn();
  room.write("programs/1.listed", "1");
  ASSERT_EQ(run().status, 0);
  EXPECT_THAT(on_gpu().output, testing::StartsWith("on GPU 6"));
}

TEST_F(SharedGpu, ATimeBesideAnotherProgramIsMarkedAndMeasuredAgainByResume) {
  room.write("programs/0.listed", "1");
  const Desk::Reply reply = run();
  EXPECT_EQ(reply.status, 1);
  EXPECT_THAT(reply.err, HasSubstr("Another program is on the GPU"));
  EXPECT_THAT(reply.out, AllOf(testing::ContainsRegex("\ncuda +[0-9.]+ [^ ]+ .disturbed. +exact\n"),
                               HasSubstr("cuda disturbed: another program was on the GPU")));
  EXPECT_FALSE(Speedups(read_results(room / "r.json"), "").of(on_gpu(), Metric::total));
  fs::remove(room / "programs/0.listed");
  EXPECT_EQ(run({"--resume"}).status, 0);
  EXPECT_EQ(on_gpu().standing(), "ok");
}

TEST_F(SharedGpu, AFailureWhileAnotherProgramIsThereIsNoVerdict) {
  // It is there in each try, and has left by the next.
  const std::string listed = dump(room.write("programs/0.listed", "0"));
  set_variant(fmt::format(
      "std::ofstream({0}) << 2; usleep(400000); std::ofstream({0}) << 0; abort();", listed));
  EXPECT_EQ(run().status, 1);
  EXPECT_EQ(on_gpu().status, Status::skipped);
  EXPECT_THAT(on_gpu().reason, HasSubstr("so this is no verdict: it crashed"));
}

TEST_F(SharedGpu, OneThatOnlyShowsAsLoadIsNoticedAndDisturbsThreadsToo) {
  room.write("programs/0.load", "90");
  run({"--set", "variants=[serial, cuda, openmp]", "--set", "threads=2"});
  Strings standings;
  for (const Measurement& m : read_results(room / "r.json").measurements)
    standings.push_back(m.standing());
  EXPECT_THAT(standings, ElementsAre("ok", "disturbed", "disturbed"));
}

TEST_F(SharedGpu, AMeasurementThatAProgramPassedThroughIsMadeAgain) {
  room.write("programs/0.listed", "0");
  set_variant(fmt::format(R"(static int calls = 0;
  if (++calls <= 2) {{
    std::printf("beside another program, ");
    std::ofstream({}) << (calls == 1 ? 2 : 0);
    usleep(50000);
  }})",
                          dump(room / "programs/0.listed")));
  ASSERT_EQ(run().status, 0);
  EXPECT_THAT(on_gpu().output, testing::StartsWith("on GPU 4"));
}

TEST_F(SharedGpu, WithoutNvmlTheResultsSaySo) {
  room.environment.erase("FAKE_PROGRAMS");
  EXPECT_THAT(run().out, HasSubstr("other programs on the GPU could not be looked for"));
}

}  // namespace
}  // namespace gpulab
