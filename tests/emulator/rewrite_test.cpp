#include "emulator/rewrite/rewrite.hpp"

#include <random>

#include "emulator/rewrite/passes.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(Rewriter, LeavesPlainCppAsItIs) {
  const std::string text =
      R"x(auto s = "k<<<1, 2>>>(a)"; auto r = R"(__global__ <<<)"; template <> A& operator<<<int>(A&, V<V<V<int>>>);)x";
  EXPECT_EQ(rewrite_cuda(text).checked, text);
}

TEST(Rewriter, TakesALaunchWithSpacesInItsBrackets) {
  const Rewritten rewritten = rewrite_cuda("void f() { k << <n >> 1,\n 2 >> > (a); }");
  EXPECT_EQ(rewritten.errors, "");
  EXPECT_THAT(rewritten.checked, AllOf(HasSubstr("configure("), HasSubstr("n >> 1,\n 2 )")));
}

TEST(Rewriter, RefusesBracketsThatNvccWould) {
  EXPECT_THAT(rewrite_cuda("void f() { k < <<1, 2>>>(a); }").errors,
              HasSubstr("a launch is written"));
}

TEST(Rewriter, NamesTheLineOfAnUnfinishedLaunch) {
  EXPECT_THAT(rewrite_cuda("# 7 \"a.cu\"\nvoid f() {\nk<<<1, 2>>(a); }").errors,
              HasSubstr("a.cu:8: error: a launch is written"));
}

TEST(Rewriter, GivesEachSideTheBodyThatItsPassSaw) {
  const auto pass = [](const char* side) {
    return fmt::format(
        "# 1 \"a.cu\"\n__device__ int f() {{ return in_f_{0}; }}\nint g() {{ return in_g_{0}; }}\n",
        side);
  };
  EXPECT_THAT(merge_passes(pass("host"), pass("gpu")),
              AllOf(HasSubstr("in_f_gpu"), HasSubstr("in_g_host"), Not(HasSubstr("in_f_host")),
                    Not(HasSubstr("in_g_gpu"))));
}

TEST(Rewriter, KeepsEveryLineWhateverItIsGiven) {
  const Strings pieces = split(
      R"x(<<< >>> < > ( ) [ ] { } ; , :: . -> = * k T 1 " ' R"( )" \ __global__ __device__ __shared__ __constant__ extern static )x"
      "__launch_bounds__ template struct namespace operator return alignas asm # :",
      " ");
  std::mt19937 random(1);
  for (int round = 0; round < 5000; ++round) {
    std::string text;
    for (auto left = random() % 40; left > 0; --left)
      text += pieces[random() % pieces.size()] + std::array{"", " ", " ", "\n"}[random() % 4];
    const Rewritten rewritten = rewrite_cuda(text);
    if (!rewritten.errors.empty()) continue;
    ASSERT_EQ(std::ranges::count(rewritten.checked, '\n'), std::ranges::count(text, '\n')) << text;
  }
}

}  // namespace
}  // namespace gpulab
