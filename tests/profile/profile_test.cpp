#include "profile/profile.hpp"

#include "profile/estimate.hpp"
#include "profile/profile_file.hpp"
#include "support/classroom.hpp"
#include "toolchain/included_files.hpp"

namespace gpulab {
namespace {

class Profiler : public testing::Test {
 protected:
  Profiler() { desk.environment["GPULAB_NVCC"] = has_gpu() ? "nvcc" : "none"; }

  Profile profile_of(Strings arguments, int status = 0) const {
    arguments.insert(arguments.begin(), {"profile", "-o", "p.json"});
    const Desk::Reply reply = desk.gpulab(arguments);
    EXPECT_EQ(reply.status, status) << reply.out << reply.err;
    return read_profiles(desk / "p.json").at(0);
  }
  Profile emulated_task(const std::string& file, const char* lab, const char* task,
                        const char* size, int status = 0) const {
    return profile_of({source_path(file), "--lab", lab, "--task", task, "--set", size, "--on",
                       "emulator", "--no-rungs"},
                      status);
  }

  const fs::path limits = source_path("tests/data/profile/limits.cu");
  Desk desk;
};

// Its last kernel stores where its earlier ones say, so none of their blocks can be left out.
TEST_F(Profiler, DoesNotBlameRightCodeForBlocksThatItLeftOut) {
  const Profile profile =
      emulated_task("plugins/scan/variants/blocks.cu", "scan", "compact", "n=2^25");
  EXPECT_EQ(profile.kernels.back().name, "scatter");
}

TEST_F(Profiler, TakesNoConflictInSharedMemoryForOneInConstantMemory) {
  desk.write("tiled.cu", R"(__constant__ float table[289];
__global__ void sum(uchar4* out, int count) {
  __shared__ float tile[1024];
  float total = tile[threadIdx.x] = 0;
  for (int i = 0; i < count; ++i) total += table[i] * tile[threadIdx.x % 16 + threadIdx.x / 16 % 2 * 32 + i];
  out[blockIdx.x * 256 + threadIdx.x].x = total;
}
int main() {
  uchar4* out;
  cudaMalloc(&out, 4096 * 256 * 4);
  sum<<<4096, 256>>>(out, 100);
})");
  EXPECT_THAT(desk.gpulab({"profile", "tiled.cu", "--on", "emulator"}).out,
              AllOf(HasSubstr("Constant memory"), Not(HasSubstr("Put that table"))));
}

TEST_F(Profiler, CountsAProgramAndNamesEachKernelsLimit) {
  using enum Counter;
  const Profile profile = profile_of({limits, "--on", "emulator", "--gpu", "H100"});
  const auto kernel = [&](const char* name) { return *find_named(profile.kernels, name); };
  const auto counts = [&](const char* name) { return kernel(name).best_counts()->counts; };
  const auto expect_limit = [&](const char* name, Limit limit, const char* advice) {
    EXPECT_EQ(kernel(name).limit(), limit) << name;
    EXPECT_THAT(kernel(name).advice.at(0), HasSubstr(advice)) << name;
  };
  ASSERT_EQ(profile.kernels.size(), 8);
  EXPECT_EQ(counts("plain_copy")[load_requests], (1 << 20) / 32);
  EXPECT_EQ(counts("plain_copy")[store_sectors], (1 << 24) / 32);
  EXPECT_EQ(counts("strided")[load_sectors], 8 * counts("strided")[load_sectors_ideal]);
  EXPECT_EQ(counts("read_twice")[load_requests], 3 * 4 * 8);
  EXPECT_EQ(counts("read_twice")[flops], 3 * 4 * 256);
  EXPECT_EQ(counts("conflicts").bank_conflicts(), 264 * 8 * 64 * 31);
  EXPECT_EQ(counts("conflicts")[barriers], 264 * 8);
  EXPECT_NEAR(counts("diverges").active_lanes(), 8, 0.5);
  EXPECT_EQ(counts("one_sum")[atomics], 256 * 256);
  expect_limit("plain_copy", Limit::memory, "No line wastes much");
  expect_limit("strided", Limit::memory, "limits.cu:9. One touches 32 sectors");
  expect_limit("read_twice", Limit::launches, "3 launches");
  expect_limit("conflicts", Limit::shared_memory, "limits.cu:21. A request takes 32 wavefronts");
  expect_limit("diverges", Limit::arithmetic, "Only 8 of 32");
  expect_limit("one_sum", Limit::atomics, "take turns");
  expect_limit("one_thread", Limit::too_few_warps, "Launch more threads");
  expect_limit("tiny_blocks", Limit::small_blocks, "and not 8");
  EXPECT_EQ(profile.copies.at(0).tally.bytes, 1 << 24);

  const Json saved = Json::parse(read_file(desk / "p.json"));
  EXPECT_EQ(profiles_json({profile}), saved);
  EXPECT_TRUE(saved["kernels"][0]["measured"].is_null());
}

TEST_F(Profiler, ScalesASampleOfALargeLaunch) {
  const Profile profile =
      emulated_task("plugins/matmul/variants/naive.cu", "matmul", "tiled", "size=2048");
  const KernelProfile& kernel = profile.kernels.at(0);
  EXPECT_TRUE(kernel.sampled);
  // For each term, a warp of 16 by 2 threads loads two sectors of a and two of b.
  EXPECT_EQ(kernel.best_counts()->counts[Counter::load_sectors], 2048.0 * 2048 / 32 * 2048 * 4);
  EXPECT_EQ(kernel.best_counts()->counts[Counter::flops], 2.0 * 2048 * 2048 * 2048);
  EXPECT_THAT(kernel.advice.at(0), HasSubstr("shared memory"));
}

TEST_F(Profiler, SaysThatAWrongKernelIsWrong) {
  const Profile profile = emulated_task("labs/matmul/mistakes/tiled/last_tile_dropped.cu", "matmul",
                                        "tiled", "size=100", 1);
  EXPECT_THAT(profile.notes.at(0), HasSubstr("wrong"));
}

TEST_F(Profiler, GivesTheLoopsAndCopiesOfOpenAcc) {
  const Profile profile =
      emulated_task("plugins/julia/variants/acc_async.cpp", "julia", "async", "n=128");
  double bytes = 0, overlapping = 0;
  for (const CopyProfile& copy : profile.copies) {
    bytes += copy.tally.bytes;
    overlapping += copy.tally.overlapping_bytes;
  }
  EXPECT_EQ(overlapping, 128 * 128 * sizeof(int));
  EXPECT_GT(bytes, overlapping);  // by the list of blocks
  EXPECT_TRUE(std::ranges::any_of(profile.loops,
                                  [](const LoopProfile& loop) { return loop.parallelism > 10.0; }));
}

TEST_F(Profiler, SaysWhatItLeavesOut) {
  desk.write("p.cu", R"(#include <thrust/device_vector.h>
    __global__ void own(int* a) { a[threadIdx.x] = 1; }
    int main() {
      int* a;
      cudaMallocManaged(&a, 128);
      own<<<1, 32>>>(a);
      thrust::device_vector<int> v(100);
      thrust::for_each(v.begin(), v.end(), [] __device__(int& x) { ++x; });
      cudaSetDevice(1);
    })");
  const Profile profile = profile_of({"p.cu", "--on", "emulator"});
  EXPECT_THAT(names_of(profile.kernels), ElementsAre("own"));
  EXPECT_THAT(join(profile.notes),
              AllOf(HasSubstr("Thrust"), HasSubstr("managed memory"), HasSubstr("--gpus")));
}

TEST_F(Profiler, TheHardwareAgreesWithTheEmulator) {
  SKIP_WITHOUT_GPU();
  const Profile profile = profile_of({limits});
  EXPECT_TRUE(profile.ran_on_gpu);
  for (const KernelProfile& kernel : profile.kernels) {
    const Measured measured = kernel.measured.value_or(Measured());
    EXPECT_GT(measured.seconds, 0) << kernel.name;
    if (!measured.counted || !kernel.emulated) continue;
    for (const Counter counter : {Counter::load_sectors, Counter::store_sectors, Counter::atomics,
                                  Counter::load_bytes, Counter::barriers})
      EXPECT_EQ(measured.counted->counts[counter], kernel.emulated->counts[counter])
          << kernel.name << ' ' << name_of(counter);
  }
}

TEST(SavedProfiles, OneFromAGpuIsNotLostToOneFromTheEmulator) {
  const Desk desk;
  const Profile emulated =
      read_profiles(source_path("tests/compatibility/1.1/workspace/profiles/cuda.json")).at(0);
  Profile measured = emulated;
  measured.ran_on_gpu = true;
  for (const Profile& profile : {emulated, emulated, measured, measured})
    EXPECT_EQ(save_profile(profile, desk / "work", "cuda"), std::nullopt);

  const fs::path earlier = desk / "work/profiles/earlier/cuda.json";
  EXPECT_EQ(save_profile(emulated, desk / "work", "cuda"), earlier);
  EXPECT_EQ(save_profile(emulated, desk / "work", "cuda"), std::nullopt);
  EXPECT_TRUE(read_profiles(earlier).at(0).ran_on_gpu);
  EXPECT_THAT(read_saved_profiles(desk / "work"),
              testing::ElementsAre(testing::Field(&Profile::ran_on_gpu, false)));
}

TEST(SavedProfiles, ASourceIsTheSameWithOtherLineEndingsOrAByteOrderMark) {
  const Desk desk;
  EXPECT_TRUE(holds_text(desk.write("windows.cu", "a\r\n\r\n"), "a\n\n"));
  EXPECT_TRUE(holds_text(desk.write("linux.cu", "a\n\n"), "a\r\n\r\n"));
  EXPECT_TRUE(holds_text(desk.write("marked.cu", "\uFEFFa"), "a"));
  EXPECT_EQ(hash_of_text(desk / "marked.cu"), hash_of_text(desk.write("plain.cu", "a")));
  EXPECT_FALSE(holds_text(desk.write("other.cu", "b\n\n"), "a\n\n"));
}

TEST(Estimates, ReachNoSpeedupTableOrGrade) {
  Classroom room;
  room.set_lab_file("{cases: {n: 300}, tasks: {cuda: {speed: {points: 5, params: {n: 300}}}}}");
  room.environment.insert({{"GPULAB_NVCC", "none"}, {"CUDA_VISIBLE_DEVICES", "-1"}});
  ASSERT_EQ(room.gpulab({"start", "vecadd", "class/a"}).status, 0);
  room.write("class/a/cuda.cu", room.sample("cuda/right.cu"));
  ASSERT_EQ(room.gpulab({"profile", "class/a/cuda.cu", "--set", "n=300", "--no-rungs"}).status, 0);
  const std::string profile = "class/a/profiles/cuda.json";
  ASSERT_TRUE(read_profiles(room / profile).at(0).kernels.at(0).estimate);

  const Results results = room.run(
      "{lab: vecadd, params: {n: 300}, variants: [serial, cuda], timing: {max_seconds: 0.05}, "
      "sources: [{file: class/a/cuda.cu, task: cuda}]}");
  for (const Measurement& m : results.measurements)
    EXPECT_EQ(m.total.has_value(), m.variant == "serial") << m.variant;
  for (const Strings& command : {Strings{"show", profile}, {"compare", profile, profile}}) {
    const Desk::Reply reply = room.gpulab(command);
    EXPECT_EQ(reply.status, 2);
    EXPECT_THAT(reply.err, HasSubstr("is a profile"));
  }
  ASSERT_EQ(room.grade().status, 0);
  EXPECT_EQ(room.cell("a", "so_far"), "10");
  EXPECT_EQ(room.cell("a", "pending"), "5");
  room.set_lab_file("{cases: {n: 3}, tasks: {cuda: {require: {quick: {seconds: {at_most: 1}}}}}}");
  EXPECT_THAT(room.grade().err, HasSubstr("\"seconds\""));
}

TEST(Estimates, AreKnownOnlyToTheProfilerAndItsCommand) {
  for (const auto& entry : fs::recursive_directory_iterator(source_path("core"))) {
    const fs::path file = entry.path().lexically_relative(source_path("core"));
    if (!entry.is_regular_file() || *file.begin() == "profile" || file == "cli/profile.cpp" ||
        file == "remote/server/profile_job.cpp" ||
        file == "work/changes.cpp")  // which reads only a profile's source
      continue;
    EXPECT_FALSE(mentions(read_file(entry), "#include \"profile/")) << file;
  }
}

TEST(GpuModels, AreFoundByTheirRealNamesAndSayWhetherTheyAreCalibrated) {
  EXPECT_EQ(gpu_model_for("Tesla T4"), "t4");
  EXPECT_EQ(gpu_model_for("NVIDIA A100-SXM4-40GB"), "a100");
  EXPECT_EQ(gpu_model_for("NVIDIA GeForce RTX 4060 Laptop GPU"), "rtx-4060-laptop");
  EXPECT_EQ(gpu_model_for("NVIDIA RTX A1000"), "h100");
  for (const std::string& name : gpu_model_names()) {
    const GpuModel gpu = read_gpu_model(name);
    EXPECT_EQ(gpu.calibrated, name.starts_with('h'));
    EXPECT_EQ(gpu.calibrated, !gpu.accuracy.empty());
  }
  EXPECT_THAT(error_of([] { read_gpu_model("v100"); }), HasSubstr("a100, h100"));
}

TEST(GpuModels, OccupancyIsBoundByWhatRunsOutFirst) {
  const GpuModel gpu = read_gpu_model("h100");
  const auto occupancy = [&](int threads, double shared_bytes, int registers) {
    const Occupancy found = occupancy_of(gpu, threads, shared_bytes, Resources{registers});
    return fmt::format("{} by {}", found.blocks, name_of(found.bound));
  };
  EXPECT_EQ(occupancy(256, 0, 16), "8 by threads");
  EXPECT_EQ(occupancy(32, 0, 16), "32 by blocks");
  EXPECT_EQ(occupancy(256, 0, 128), "2 by registers");
  EXPECT_EQ(occupancy(256, 48 << 10, 16), "4 by shared memory");
}

}  // namespace
}  // namespace gpulab
