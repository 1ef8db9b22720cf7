// Every built-in variant that is not serial goes through the emulator, so that a broken kernel
// fails with no GPU.
#include "check/check.hpp"
#include "plugin/catalog.hpp"
#include "support/support.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

Strings parallel_variants() {
  Strings names;
  Catalog catalog(ignore_warning);
  for (const char* lab : {"vecadd", "addconst", "matmul", "julia"}) {
    for (const auto& variant : catalog.find(lab)->variants) {
      if (variant.backend != Backend::serial)
        names.push_back(fmt::format("{}/{}", lab, variant.name));
    }
  }
  return names;
}

class BuiltIn : public testing::TestWithParam<std::string> {};

TEST_P(BuiltIn, PassesOnTheEmulator) {
  const Strings parts = split(GetParam(), "/");
  const LabPointer lab = Catalog(ignore_warning).find(parts[0]);
  Task task{*find_named(lab->variants, parts[1])};
  task.cases = read_lab_file(lab).tasks.at(0).cases;
  const CheckOptions options{.on = Processor::emulator,
                             .grading = true,
                             .most_gpus = 4,
                             .cache = install_prefix() / "tests/cache"};
  const TaskReport report = check_file({lab, task, variant_source(*lab, task), {}, options});
  ASSERT_EQ(report.status, Judgement::passed) << report_text(report);
  for (const auto& finding : report.findings)
    EXPECT_EQ(finding.severity, Severity::note) << finding.message;
  if (task.many_gpus) {
    EXPECT_EQ(report.cases.back().test.at("gpus"), 4);
  }
}

INSTANTIATE_TEST_SUITE_P(All, BuiltIn, testing::ValuesIn(parallel_variants()), test_name);

}  // namespace
}  // namespace gpulab
