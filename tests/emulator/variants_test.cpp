// Every built-in variant that is not serial goes through the emulator, so that a broken kernel
// fails with no GPU. The emulator has none of one generation's own instructions.
#include "check/check.hpp"
#include "plugin/catalog.hpp"
#include "support/support.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

Strings parallel_variants() {
  Strings names;
  Catalog catalog(ignore_warning);
  for (const std::string& lab : shipped_labs()) {
    for (const auto& variant : catalog.find(lab)->variants) {
      if (variant.backend != Backend::serial && !variant.only_capability)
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
  const std::vector<Task> tasks = read_lab_file(lab).tasks;
  for (const std::string& function : task.functions) {
    const auto defines_it = [&](const Task& other) { return has(other.functions, function); };
    append(task.cases, std::ranges::find_if(tasks, defines_it)->cases);
  }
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
