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
      {"transpose", "params: {rows: [1, 67], columns: [3, 129]}"},
      {"reduce", "params: {n: [1, 257, 100003]}"},
      {"scan", "params: {n: [1, 257, 100003]}"},
      {"histogram", "params: {n: [1, 100003], inputs: [uniform, skewed]}"},
      {"blur", "params: {height: [1, 37], width: 35, radius: [0, 8]}"},
      {"softmax", "params: {rows: 3, columns: [1, 1032, 4099], inputs: large}"},
      {"jacobi", "params: {n: [1, 3, 131], steps: [1, 2]}"},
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

// Seeds differ from call to call, so the bound must hold for all, in the least accurate order.
TEST(Reduce, ARunningSumPassesAndOneThatLacksAValueFails) {
  const LabPointer lab = Catalog({}).find("reduce");
  Arena arena;
  for (const std::size_t n : {2, 10, 300, 100'000}) {
    Problem problem(lab, {{"n", n}}, {});
    Workload workload(problem, arena);
    const auto* x = reinterpret_cast<float*>(workload.data(0));
    auto& sum = *reinterpret_cast<float*>(workload.data(1));
    for (std::uint64_t seed = 1; seed <= 50; ++seed) {
      workload.refill(seed);
      sum = std::accumulate(x, x + n, 0.0F);
      EXPECT_LT(verify_whole(workload).deviation.of_allowed, 0.5) << n;
      EXPECT_EQ(verify_whole(workload).fault, "") << n;
      sum -= x[0];
      EXPECT_THAT(verify_whole(workload).fault, HasSubstr("reduce() is ")) << n;
    }
  }
}

// The weights 0 1 0, 0 0 0, 0 0 .5 give each pixel the one above and half of that below right.
TEST(Blur, ClampsAtTheEdgesAndAt255) {
  Problem problem(Catalog({}).find("blur"), {{"height", 2}, {"width", 2}, {"radius", 1}}, {});
  Arena arena;
  Workload workload(problem, arena);
  workload.refill(1);
  const auto set_pixels = [&](std::size_t buffer, std::array<int, 4> greys) {
    for (std::size_t at = 0; at < 16; ++at) workload.data(buffer)[at] = std::byte(greys[at / 4]);
  };
  std::ranges::copy(std::array{0.0F, 1.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.5F},
                    static_cast<float*>(workload.views().before[1]));
  for (std::size_t at = 0; at < 16; ++at)
    static_cast<std::uint8_t*>(workload.views().before[0])[at] =
        std::array{10, 250, 30, 40}[at / 4];
  set_pixels(2, {30, 255, 30, 255});
  EXPECT_EQ(verify_ranges(workload, {{2, 0, 4}}), "");
  set_pixels(2, {30, 255, 32, 255});
  EXPECT_EQ(verify_ranges(workload, {{2, 0, 4}}), "out[1][0].x is 32, not 30");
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

TEST(Labs, ARunningSumOfAMillionPositiveProductsIsRight) {
  const Results results = Desk().run(
      "{lab: matmul, variants: serial, params: {size: 2, k: 1e6, inputs: large}, timing: "
      "{max_seconds: 0.01}}");
  EXPECT_LT(results.measurements.at(0).error.value().of_allowed, 0.5);
}

TEST(Labs, TheTraceShowsEachGpuVariantOnTheGpu) {
  SKIP_WITHOUT_GPU();
  for (const auto& [lab, sizes] : awkward_sizes()) {
    for (const auto& m :
         Desk()
             .run(fmt::format("lab: {}\n{}\ntiming: {{max_seconds: 0.01}}\n", lab, sizes))
             .measurements) {
      if (mentions(m.reason, "it needs compute capability")) continue;
      EXPECT_EQ(m.status, Status::ok) << m.variant << ": " << m.reason;
      EXPECT_EQ(ran_a_kernel(m.timeline), m.gpus.has_value()) << m.variant;
    }
  }
}

}  // namespace gpulab
