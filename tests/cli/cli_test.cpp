#include "support/support.hpp"

namespace gpulab {

TEST(Cli, ABadConfigEndsWithTwoBeforeAnythingRuns) {
  const Desk desk;
  desk.write("bad.yaml", "lab: faulty\nparams: {n: [12, 13]}\n");
  const auto reply = desk.gpulab({"run", "faulty", "bad.yaml"});
  EXPECT_EQ(reply.status, 2);
  EXPECT_THAT(reply.err, AllOf(HasSubstr("bad.yaml:2:13: "), HasSubstr("n must not be 13")));
  EXPECT_EQ(reply.out, "");
  EXPECT_FALSE(fs::exists(desk / "results"));
}

TEST(Cli, AWrongCallEndsWithTwo) {
  for (const Strings& call : {Strings{},
                              {"dance"},
                              {"show"},
                              {"show", "absent.json"},
                              {"list", "absent"},
                              {"run"},
                              {"run", "faulty", "--set", "n"}}) {
    EXPECT_EQ(Desk().gpulab(call).status, 2) << join(call, " ");
  }
}

TEST(Cli, ListAndDoctorPrintJson) {
  EXPECT_EQ(Json::parse(Desk().gpulab({"list", "vecadd", "--json"}).out)["parameters"][1]["name"],
            "block");
  const Json checks = Json::parse(Desk().gpulab({"doctor", "--json"}).out)["checks"];
  EXPECT_EQ(checks[1]["ok"], has_gpu());
  EXPECT_EQ(checks[2]["name"], "OpenMP");
  EXPECT_EQ(checks[2]["ok"], true);
}

TEST(Cli, ShowPrintsOneCsvForSeveralFiles) {
  const Strings lines =
      lines_of(Desk()
                   .gpulab({"show", source_path("examples/vecadd-classic.json"),
                            source_path("examples/julia-classic.json"), "--format", "csv"})
                   .out);
  EXPECT_EQ(lines.size(), 1 + example("vecadd-classic").measurements.size() +
                              example("julia-classic").measurements.size());
}

}  // namespace gpulab
