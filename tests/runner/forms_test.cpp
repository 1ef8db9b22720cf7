// Functions beyond the plain form: structs, returned values, free lengths and orders, and set-ups.
#include <random>

#include "data/bodies/include/bodies.h"
#include "evidence/kinds.hpp"
#include "plugin/image_file.hpp"
#include "runner/verify.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// A call of `inside`, with a right answer in the buffers.
class Found : public testing::Test {
 protected:
  void answer(std::uint64_t seed) {
    workload.refill(seed);
    const Slab slab = *buffer<Slab>("slab");
    const auto is_inside = [&](const Body& body) {
      return slab.low <= body.position.x && body.position.x < slab.high;
    };
    count = std::copy_if(buffer<Body>("bodies"), buffer<Body>("bodies") + 120, found, is_inside) -
            found;
  }
  template <class T>
  T* buffer(const std::string& name) {
    return reinterpret_cast<T*>(workload.data(problem.buffer_named(name)));
  }
  std::string fault() const { return verify_whole(workload).fault; }

  Problem problem{load_plugin(test_labs() / "bodies.so"), {{"function", "inside"}}, {}};
  Arena arena;
  Workload workload{problem, arena};
  Body* found = buffer<Body>("found");
  int& count = *buffer<int>("count");
};

TEST_F(Found, AnyOrderWithinRoundingPassesAndAnyOtherChangeFails) {
  std::minstd_rand random(1);
  for (std::uint64_t seed = 1; seed <= 60; ++seed) {
    answer(seed);
    std::shuffle(found, found + count, random);
    for (Body& body : std::span(found, count)) body.mass += random() % 2 == 0 ? 9e-4 : -9e-4;
    found[count] = {};
    ASSERT_EQ(fault(), "");
    Body& changed = found[random() % (count - 1)];
    if (seed % 4 == 0) changed = found[count - 1];
    if (seed % 4 == 1) ++changed.marks[1];
    if (seed % 4 == 2) changed.position.y += 0.01F;
    if (seed % 4 == 3) changed.mass = NAN;
    ASSERT_THAT(fault(), testing::ContainsRegex("found lacks|does not belong")) << seed;
  }
}

TEST_F(Found, APluginThatCrashesIsNamed) {
  answer(1);
  BufferViews wild = workload.views();
  wild.before[problem.buffer_named("bodies")] = workload.data(0) + (1LL << 46);
  std::array<double, 2> right{};
  EXPECT_EXIT(problem.reference(wild, problem.buffer_named("count"), 0, 1, &right[0], &right[1]),
              testing::ExitedWithCode(2), "lab bodies crashed while it worked out the right count");
}

TEST_F(Found, TheLengthIsJudgedFirst) {
  answer(1);
  const int right = std::exchange(count, 1'000'000);
  EXPECT_EQ(fault(), fmt::format("inside() is 1000000, not {}", right));
}

class Forms : public testing::Test {
 protected:
  // The first finding, for the lab's solution with one change.
  Json finding_after(const std::string& task, const std::string& from,
                     const std::string& to) const {
    desk.write("paint.c", replace_all(read_file(solution / "paint.c"), from, to));
    desk.write("mine.cpp", replace_all(read_file(solution / "serial.cpp"), from, to));
    return desk.check({"mine.cpp", "--lab", "bodies", "--task", task}).at("findings").at(0);
  }

  const fs::path solution = test_labs() / "bodies/variants";
  Desk desk;
};

TEST_F(Forms, AWrongFieldIsNamed) {
  EXPECT_THAT(finding_after("lifting", "z += table[i]", "z += table[i], lifted[i].marks[1] = -1")
                  .at("message"),
              HasSubstr("lifted[0].marks[1] is -1, not "));
}

TEST_F(Forms, AMissingSetUpIsNamed) {
  const Json finding = finding_after("lifting", "make_table(float*", "make_table(double*");
  EXPECT_EQ(finding.at("kind"), "wrong-signature");
  EXPECT_THAT(finding.at("message"), HasSubstr("void make_table(float* table, int n)"));
}

TEST_F(Forms, ATearDownCannotDeliverTheResult) {
  desk.write("paint.c", "");
  desk.write("late.cpp", R"(#include <cmath>
static const Body* from;
static Body* to;
static int count;
void make_table(float*, int) {}
void lift(const Body* bodies, Body* lifted, const float*, int n) { from = bodies, to = lifted, count = n; }
void finish() { for (int i = 0; i < count; ++i) to[i] = from[i], to[i].position.z += std::sqrt(i); }
)");
  EXPECT_EQ(desk.check({"late.cpp", "--lab", "bodies", "--task", "lifting"}).at("status"),
            "failed");
}

TEST_F(Forms, ASetUpIsTimedApart) {
  desk.write("paint.c", "");
  desk.write("slow.cpp",
             "#include <unistd.h>\n" + replace_all(read_file(solution / "serial.cpp"),
                                                   "(float* table, int n) {",
                                                   "(float* table, int n) { usleep(200000);"));
  const Measurement m =
      desk.run(
              "lab: bodies\nvariants: []\nsources: [{file: slow.cpp, task: lifting}]\n"
              "timing: {max_seconds: 0.3}\n")
          .measurements.at(0);
  ASSERT_EQ(m.status, Status::ok) << m.reason;
  EXPECT_LT(m.total->median, 0.2);
  EXPECT_EQ(m.suspect, "");
  EXPECT_TRUE(m.notes.contains("set-up, not timed"));
}

TEST_F(Forms, AWrongPictureIsShownBesideTheRightOne) {
  desk.environment["GPULAB_CACHE"] = desk / "cache";
  const Json finding = finding_after("all", "= 7;", "= i == 0 ? 9 : 7;");
  const Picture picture = read_picture(finding.at("picture").get<std::string>());
  EXPECT_EQ(picture.width, 3 * 320 + 16);
  EXPECT_THAT(std::span(picture.rgba).first(3), ElementsAre(0, 0, 9));
}

TEST_F(Forms, EachFunctionIsTimedAndAPictureIsSavedInColour) {
  const Results results =
      desk.run("lab: bodies\nvariants: serial\nsave: png\ntiming: {max_seconds: 0.01}\n");
  Strings functions;
  for (const Measurement& m : results.measurements) {
    EXPECT_EQ(m.status, Status::ok) << m.reason;
    functions.push_back(m.params.at("function"));
  }
  EXPECT_THAT(functions, ElementsAre("inside", "lift", "largest", "paint"));
  const Picture picture = read_picture(desk / results.measurements.back().saved.at(0));
  EXPECT_EQ(picture.width, 160);
  EXPECT_EQ(picture.height, 120);
  EXPECT_THAT(std::span(picture.rgba).last(4), ElementsAre(119, 159, 7, 200));
}

TEST_F(Forms, AnOutputThatIsLeftAloneIsNotSaidToBeAddedTo) {
  desk.write("scan.cu", "void scan(const int* x, int* sums, size_t n) {}");
  EXPECT_EQ(desk.check({"scan.cu", "--lab", "scan"}).at("findings").at(0).at("kind"), "unwritten");
}

TEST_F(Forms, AChangedCopyOfTheLabsHeaderIsSaidToBeIgnored) {
  desk.write("bodies.h", "#define RISE table[i]\n");
  desk.write("paint.c", "");
  desk.write("mine.cpp", replace_all(read_file(solution / "serial.cpp"), "+= table[i]", "+= RISE"));
  const Json findings =
      desk.check({"mine.cpp", "--lab", "bodies", "--task", "lifting"}).at("findings");
  EXPECT_EQ(findings.front().at("kind"), name_of(Kind::compile_error));
  EXPECT_EQ(findings.back().at("kind"), name_of(Kind::header_ignored));
}

TEST_F(Forms, WorkOnTheHostCostsOnlyItsOwnFunction) {
  desk.write("kernels.cu", read_file(solution / "kernels.cu"));
  desk.write("gpu.cu",
             replace_all(read_file(solution / "cuda.cu"),
                         "add_table<<<(n + 63) / 64, 64>>>(bodies, lifted, table, n);", R"(
  for (int i = 0; i < n; ++i) {
    Body body;
    cudaMemcpy(&body, bodies + i, sizeof body, cudaMemcpyDeviceToHost);
    body.position.z += sqrtf(i);
    cudaMemcpy(lifted + i, &body, sizeof body, cudaMemcpyHostToDevice);
  })"));
  EXPECT_THAT(desk.gpulab({"check", "gpu.cu", "--lab", "bodies"}).out,
              HasSubstr("FAILED at function = lift, n = 1 (passes"));
}

// A GPU starts blocks in order as a rule, and this waits without a ticket. In reverse it never
// ends.
TEST_F(Forms, ABlockThatWaitsForAnEarlierOneIsNotBlamedForTheReverseOrder) {
  desk.write("tree.cu", R"(__device__ unsigned turn;
__device__ float total;
__global__ void add(const float* x, size_t n) {
  float sum = 0;
  for (size_t i = blockIdx.x; i < n; i += 2) sum += x[i];
  while (atomicAdd(&turn, 0) != blockIdx.x) {}
  atomicAdd(&total, sum);
  atomicAdd(&turn, 1);
}
float reduce(const float* x, size_t n) {
  float sum = 0;
  cudaMemcpyToSymbol(turn, &sum, 4);
  cudaMemcpyToSymbol(total, &sum, 4);
  add<<<2, 1>>>(x, n);
  cudaMemcpyFromSymbol(&sum, total, 4);
  return sum;
})");
  EXPECT_EQ(desk.check({"tree.cu", "--lab", "reduce"}).at("status"), "passed");
}

TEST_F(Forms, AShortResultFromTheHostIsNotTheGpus) {
  desk.write("compact.cu", R"(#include <vector>
__global__ void nothing() {}
size_t compact(const int* x, int* kept, size_t n) {
  std::vector<int> values(n);
  cudaMemcpy(values.data(), x, n * sizeof(int), cudaMemcpyDeviceToHost);
  std::erase_if(values, [](int value) { return value <= 0; });
  nothing<<<1, 1>>>();
  cudaMemcpy(kept, values.data(), values.size() * sizeof(int), cudaMemcpyHostToDevice);
  return values.size();
})");
  EXPECT_EQ(desk.check({"compact.cu", "--lab", "scan"}).at("findings").at(0).at("kind"),
            "not-on-gpu");
}

}  // namespace
}  // namespace gpulab
