#include "program/compiler_call.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

TEST(CompilerCall, KeepsWhatMattersOfNvccsFlags) {
  const CompilerCall call =
      parse_compiler_call(Dialect::nvcc, false,
                          split("-O3 -m64 --gpu-architecture compute_61 -gencode "
                                "arch=compute_80,code=sm_80 -ccbin /usr/bin/g++ -lineinfo "
                                "-Xcompiler -fopenmp,-Wall -Xptxas -v --std=c++14 -Iinc -DN=4,M -x "
                                "cu main.cpp util.o -lm -lcublas -o=run",
                                " "));
  ASSERT_EQ(call.sources.size(), 1);
  EXPECT_EQ(call.sources[0].language, SourceLanguage::cuda);
  EXPECT_THAT(call.options.flags, ElementsAre("-I", "inc", "-D", "N=4", "-D", "M"));
  EXPECT_THAT(call.for_linker, ElementsAre("main.cpp", "util.o", "-lm"));
  EXPECT_TRUE(call.options.openmp);
  EXPECT_EQ(call.output, "run");
}

TEST(CompilerCall, KnowsWhatNvcSharesWithTheDevice) {
  const auto sharing = [](const char* flags) {
    return parse_compiler_call(Dialect::nvc, false, split(flags, " ")).options.sharing;
  };
  EXPECT_EQ(sharing("-fast -acc -Minfo=accel a.c"), Sharing::by_implied_clause);
  EXPECT_EQ(sharing("-ta=tesla:managed a.c"), Sharing::heap);
  EXPECT_EQ(sharing("-acc=multicore a.c"), Sharing::all);
}

TEST(Sources, ADefinitionIsNotACallOrAComment) {
  EXPECT_TRUE(defines_function("int\nmain (int argc, char** argv) // start\n{", "main"));
  EXPECT_FALSE(defines_function(
      "/* int main() { */ int main(); auto text = \"main() {\"; int domain() {", "main"));
}

class Emulate : public testing::Test {
 protected:
  Desk::Reply emulate(const std::string& script) const {
    return desk.gpulab({"emulate", "sh", "-c", script});
  }

  Desk desk;
};

TEST_F(Emulate, BuildsInStepsWithPlainGccAndFailsOnAFinding) {
  desk.write("size.c",
             "#include <stdio.h>\nint size(void) { fputs(\"sized\\n\", stdout); return 32; }");
  desk.write("fill.cu",
             "__global__ void fill(int* a) { a[threadIdx.x] = 1; }\nvoid launch(int* a, int n) { "
             "fill<<<1, n>>>(a); }");
  desk.write("main.cpp", R"(#include <cuda_runtime.h>
extern "C" int size();
void launch(int*, int);
int main(int argc, char**) { int* a; cudaMalloc(&a, size() * sizeof(int)); launch(a, 31 + argc); })");
  const Desk::Reply right = emulate(
      "gcc -c size.c && nvcc -dc -MMD fill.cu && g++ -std=c++11 -c main.cpp && "
      "g++ main.o fill.o size.o -L$CUDA_HOME/lib64 -lcudart -o app && ./app");
  EXPECT_EQ(right.status, 0) << right.err;
  EXPECT_EQ(right.out, "sized\n");
  EXPECT_THAT(read_file(desk / "fill.d"), testing::StartsWith("fill.o: fill.cu"));
  const Desk::Reply wrong = emulate("./app one-more; true");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_THAT(wrong.err, HasSubstr("At fill.cu:1, thread 32 of block 0 writes"));
}

TEST_F(Emulate, ChecksOnlyTheDirectivesThatAreSwitchedOn) {
  desk.write("sum.c", R"(int main() {
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 8; ++i) sum += i;
  return sum != 28;
})");
  EXPECT_EQ(emulate("nvc -acc sum.c && ./a.out").status, 0);
  EXPECT_THAT(emulate("nvc -mp sum.c && ./a.out").err, HasSubstr("reduction"));
}

TEST_F(Emulate, NeverPassesWhatItHasNotChecked) {
  EXPECT_EQ(emulate("true").status, 3);
  desk.write("fft.cu", "#include <cufft.h>\nint main() {}");
  const Desk::Reply reply = emulate("nvcc fft.cu");
  EXPECT_EQ(reply.status, 3);
  EXPECT_THAT(reply.err, HasSubstr("does not cover cufft"));
}

}  // namespace
}  // namespace gpulab
