#include <bit>
#include <numeric>

#include "plugin/catalog.hpp"
#include "runner/verify.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// Fills a lab's buffers, lets `solve` work on them, and returns what the lab finds wrong.
template <class F>
std::string fault_after(const std::string& lab, const Json& params, F solve) {
  Problem problem(Catalog({}).find(lab), params, {});
  Arena arena;
  Workload workload(problem, arena);
  workload.refill(1);
  solve(workload.views().after);
  return verify_whole(workload).fault;
}

// One running sum, the least accurate order, with the inputs cut to `bits` of fraction.
std::string matmul_fault(int k, const char* inputs, int bits) {
  constexpr int side = 24;
  const auto cut = [=](float value) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(value) + (1U << (23 - bits) >> 1)) >>
                                (23 - bits) << (23 - bits));
  };
  return fault_after("matmul", {{"m", side}, {"n", side}, {"k", k}, {"inputs", inputs}},
                     [&](const std::vector<void*>& buffers) {
                       const auto *a = static_cast<float*>(buffers[0]),
                                  *b = static_cast<float*>(buffers[1]);
                       for (int i = 0; i < side * side; ++i) {
                         float sum = 0;
                         for (int l = 0; l < k; ++l)
                           sum += cut(a[i / side * k + l]) * cut(b[l * side + i % side]);
                         static_cast<float*>(buffers[2])[i] = sum;
                       }
                     });
}

template <class T>
std::string julia_fault(int n, int max_iter, T limit, std::int64_t* sum = nullptr) {
  return fault_after(
      "julia", {{"n", n}, {"max_iter", max_iter}}, [&](const std::vector<void*>& buffers) {
        const T h = 4.0F / static_cast<float>(n), c_re = -0.8350F, c_im = -0.2321F;
        for (int index = 0; index < n * n; ++index) {
          const int row = index / n;
          T re = static_cast<T>(row) * h - 2, im = static_cast<T>(index % n) * h - 2;
          int count = max_iter + 1 + max_iter % 2;
          for (int step = 1; step <= max_iter / 2 * 2 && count > max_iter; ++step) {
            std::tie(re, im) = std::pair{re * re - im * im + c_re, 2 * re * im + c_im};
            if (re * re + im * im > limit) count = step - 1 + step % 2;
          }
          static_cast<int*>(buffers[0])[index] = count;
          if (sum) *sum += count;
        }
      });
}

const std::map<std::string, std::string>& awkward_sizes() {
  static const std::map<std::string, std::string> sizes = {
      {"vecadd", "params: {n: [1, 257, 100003]}"},
      {"addconst", "params: {n: [1, 1027, 100003]}"},
      {"julia", "points: [{n: [1, 3, 131]}, {n: 37, max_iter: [1, 2, 7]}]"},
      {"matmul",
       "points: [{size: [1, 33, 257]}, {m: 7, n: 530, k: 129}, {m: 300, n: 5, k: 777, inputs: "
       "large}]"}};
  return sizes;
}

}  // namespace

TEST(Matmul, AnyFloatSummationPassesAndTf32Fails) {
  for (const int k : {1, 17, 1024, 4096}) {
    EXPECT_EQ(matmul_fault(k, "uniform", 23), "") << k;
    EXPECT_EQ(matmul_fault(k, "large", 23), "") << k;
    EXPECT_NE(matmul_fault(k, "uniform", 10), "") << k;
  }
}

TEST(Julia, FloatAndDoubleCodePassAndAWrongRadiusFails) {
  std::int64_t sum = 0;
  EXPECT_EQ(julia_fault(256, 128, 4.0F, &sum), "");
  EXPECT_EQ(sum, 267'966);
  for (const int max_iter : {1, 2, 7, 128}) EXPECT_EQ(julia_fault(97, max_iter, 4.0), "");
  EXPECT_NE(julia_fault(97, 128, 4.1F), "");
}

TEST(Julia, IsSavedAsPngPgmAndText) {
  const Desk desk;
  const Strings saved = desk.run(
                                "lab: julia\nvariants: serial\nparams: {n: 256}\nsave: [png, pgm, "
                                "txt]\ntiming: {max_seconds: 0.01}\n")
                            .measurements.at(0)
                            .saved;
  ASSERT_EQ(saved.size(), 3);
  EXPECT_TRUE(read_file(desk / saved[0]).starts_with("\x89PNG"));
  EXPECT_TRUE(read_file(desk / saved[1]).starts_with("P5\n256 256\n255\n"));
  const std::string text = read_file(desk / saved[2]);
  EXPECT_EQ(lines_of(text).size(), 256);
  EXPECT_TRUE(text.ends_with("1 \n"));
  const Strings counts = split(text, " \n");
  EXPECT_EQ(std::transform_reduce(counts.begin(), counts.end(), 0, std::plus(),
                                  [](const std::string& count) { return std::stoi(count); }),
            267'966);
}

TEST(Labs, EveryVariantThatRunsHereIsRightAtAwkwardSizes) {
  for (const auto& [lab, sizes] : awkward_sizes()) {
    const Results results = Desk().run(
        fmt::format("lab: {}\n{}\nthreads: [3]\ntiming: {{max_seconds: 0.01}}\n", lab, sizes));
    EXPECT_EQ(results.measurements.at(0).status, Status::ok);
  }
}

TEST(Labs, TheTraceShowsEachGpuVariantOnTheGpu) {
  SKIP_WITHOUT_GPU();
  for (const auto& [lab, sizes] : awkward_sizes()) {
    for (const auto& m :
         Desk()
             .run(fmt::format("lab: {}\n{}\ntiming: {{max_seconds: 0.01}}\n", lab, sizes))
             .measurements) {
      EXPECT_EQ(m.status, Status::ok) << m.variant << ": " << m.reason;
      EXPECT_EQ(ran_a_kernel(m.timeline), m.gpus.has_value()) << m.variant;
    }
  }
}

}  // namespace gpulab
