#include "support/classroom.hpp"

namespace gpulab {
namespace {

std::string mistake(const std::string& name) {
  return read_file(source_path("labs/vecadd/mistakes") / name);
}

TEST(Requirements, CostOnlyTheirOwnPoints) {
  Classroom room;
  room.set_lab_file(R"(
cases: {whole: {n: 1024}, odd: {n: 257}}
tasks:
  cuda:
    points: {whole: 2, odd: 3}
    require:
      spread: {threads: {at_least: 100}, points: 10}
      frugal: {bytes_to_gpu: {at_most: 1, of: cuda}, points: 100})");
  const std::string right = room.sample("cuda/right.cu");
  room.write("class/right/cuda.cu", right);
  room.write("class/alone/cuda.cu", mistake("cuda/one_thread.cu"));
  room.write("class/half/cuda.cu", mistake("cuda/grid_rounded_down.cu"));
  room.write("class/host/cuda.cu", mistake("cuda/computes_on_cpu.cu"));
  const Desk::Reply reply = room.grade();
  ASSERT_EQ(reply.status, 0) << reply.err;
  EXPECT_EQ(room.cell("right", "score"), "115");
  EXPECT_EQ(room.cell("alone", "score"), "105");
  EXPECT_EQ(room.cell("half", "score"), "112");
  EXPECT_EQ(room.cell("host", "score"), "0");
  EXPECT_THAT(room.feedback("alone"),
              AllOf(HasSubstr("right, but"), HasSubstr("one thread does all the work")));
}

TEST(Requirements, AreJudgedByWhatTheKernelDoes) {
  Classroom room;
  room.set_lab_file(R"(
cases: {n: 1024}
tasks:
  cuda:
    require:
      shared: {shared_memory: true}
      constant: {constant_memory: true}
      no_conflicts: {bank_conflicts: {at_most: 0}}
      one_add: {flops: {at_most: 1024}}
      few_bytes: {bytes_copied: {at_most: 24575}}
      overlap: {copies_overlap: true})");
  room.environment["GPULAB_PATH"] = room / "lab";
  const std::string staged =
      "{ __shared__ double s[2048]; s[2 * threadIdx.x] = x[i]; __syncthreads();"
      "  z[i] = s[2 * threadIdx.x] + y[i]; }";
  room.write("cuda.cu",
             "__constant__ double unused[4];\n" +
                 replace_all(room.sample("cuda/right.cu"), "z[i] = x[i] + y[i];", staged));
  const Desk::Reply reply =
      room.gpulab({"check", "cuda.cu", "--lab", "vecadd", "--on", "emulator", "--json"});
  EXPECT_EQ(reply.status, 0) << reply.out << reply.err;
  EXPECT_EQ(dump(Json::parse(reply.out)["tasks"][0]["requirements"]),
            R"({"shared":true,"constant":false,"no_conflicts":false,"one_add":true,)"
            R"("few_bytes":false,"overlap":false})");
}

TEST(Requirements, ABadOneIsRefusedWithItsCause) {
  Classroom room;
  room.write("class/a/cuda.cu", "");
  for (const auto& [task, cause] : {
           std::pair{"cuda: {require: {a: {flops: 3}}}", "needs a bound"},
           {"cuda: {require: {a: {flops: {at_most: 25%}}}}", "of what?"},
           {"cuda: {require: {a: {flops: {at_most: 1, of: serial}}}}", "runs on the CPU"},
           {"cuda: {require: {a: {flops: {at_most: 25, of: cuda}}}}", "25% or 25 times"},
           {"cuda: {require: {a: {points: 1}}}", "needs a count or a fact"},
           {"cuda: {require: {copies_overlap: true}}", "needs a name"},
           {"openmp: {require: {a: {threads: {at_least: 2}}}}", "runs on the CPU"},
       }) {
    room.set_lab_file(fmt::format("{{cases: {{n: 3}}, tasks: {{{}}}}}", task));
    EXPECT_THAT(room.grade().err, HasSubstr(cause)) << task;
  }
}

}  // namespace
}  // namespace gpulab
