// The rules, with nothing compiled: the test writes the outputs and the events itself.
#include "check/diagnose/rules.hpp"

#include <csignal>
#include <cstring>

#include "check/choose.hpp"
#include "check/diagnose/authorship_rules.hpp"
#include "check/diagnose/sanitizer_rules.hpp"
#include "plugin/catalog.hpp"
#include "runner/verify.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

// A case whose inputs are filled and whose outputs are poisoned. An event's frame is its line.
class StagedCase {
 public:
  StagedCase(const std::string& lab, const Json& params)
      : problem_(Catalog(ignore_warning).find(lab), params, {}), workload_(problem_, arena_) {
    workload_.refill(1);
  }

  template <class T>
  T* data(std::size_t buffer) {
    return reinterpret_cast<T*>(workload_.data(buffer));
  }

  // What a student would be told first.
  Diagnosis first() {
    evidence.fault = verify_whole(workload_).fault;
    if (!evidence.fault.empty() && !evidence.trespass)
      evidence.output = std::make_shared<Comparison>(workload_, problem_.buffers().size() - 1);
    const auto line_of = [](const Frames& frames) {
      return frames.empty() ? Place() : SourceLine{"a.cu", static_cast<int>(frames[0])};
    };
    const CaseRecord record{.sized = {},
                            .status = Judgement::failed,
                            .diagnoses = diagnose_case({.task_case = &problem_,
                                                        .views = workload_.views(),
                                                        .evidence = evidence,
                                                        .line_of = line_of,
                                                        .sees_cuda = true})};
    for (const Diagnosis& diagnosis : record.diagnoses) {
      EXPECT_THAT(in_words(diagnosis.seen) + in_words(diagnosis.advice), Not(HasSubstr("{")));
    }
    const std::vector<Examination> examinations{{.cases = {record}}};
    return choose(examinations).findings.at(0).diagnosis;
  }

  CaseEvidence evidence;

 private:
  Problem problem_;
  Arena arena_;
  Workload workload_;
};

evidence::Launch launch_of(evidence::Sides grid, evidence::Sides block) {
  return {.frames = {17}, .grid = grid, .block = block};
}

evidence::Access thread_access(evidence::AccessKind kind, std::uint64_t block,
                               std::uint32_t thread) {
  return {.frames = {5},
          .kind = kind,
          .bytes = 8,
          .thread = evidence::ThreadId{.block_number = block, .thread_number = thread}};
}

class VectorRules : public testing::Test, protected StagedCase {
 protected:
  static constexpr int n = 300;

  VectorRules() : StagedCase("vecadd", {{"n", n}}) {}

  void compute(int end, const std::function<double(int)>& value) {
    for (int i = 0; i < end; ++i) z[i] = value(i);
  }
  Kind kind_for(const std::function<double(int)>& value) {
    compute(n, value);
    return first().kind;
  }
  Diagnosis after(const evidence::Event& event) {
    evidence.events = {event};
    return first();
  }

  const double *x = data<double>(0), *y = data<double>(1);
  double* z = data<double>(2);
  const std::function<double(int)> sum = [this](int i) { return x[i] + y[i]; };
};

TEST_F(VectorRules, NameWhatTheValuesFit) {
  EXPECT_EQ(kind_for([&](int) { return 0; }), Kind::all_zero);
  EXPECT_EQ(kind_for([&](int i) { return x[i]; }), Kind::copy_of_input);
  EXPECT_EQ(kind_for([&](int i) { return y[i] + y[i]; }), Kind::input_used_twice);
  EXPECT_EQ(kind_for([&](int i) { return sum((i + 1) % n); }), Kind::shifted);
  EXPECT_EQ(kind_for([&](int i) { return sum(i % 100); }), Kind::wrong_slice);
  EXPECT_EQ(kind_for([&](int i) { return sum(i) + 1; }), Kind::off_by_constant);
  EXPECT_EQ(kind_for([&](int i) { return sum(i) / 2; }), Kind::scaled);
  EXPECT_EQ(kind_for([&](int i) { return static_cast<float>(sum(i)); }), Kind::lost_precision);
  EXPECT_EQ(kind_for([&](int i) { return std::round(sum(i)); }), Kind::lost_precision);
  EXPECT_EQ(kind_for([&](int i) { return i == 9 ? NAN : sum(i); }), Kind::nan);
}

TEST_F(VectorRules, ClaimNoCauseForValuesThatFitNone) {
  EXPECT_EQ(kind_for([&](int i) { return x[i] * y[i]; }), Kind::mismatch);
  EXPECT_EQ(kind_for([&](int i) { return sum(i) + (i == 9 ? 1 : 0); }), Kind::mismatch);
}

TEST_F(VectorRules, KnowTheValueOfAnUnsetVariable) {
  double unset = 0;
  std::memset(&unset, 0xfe, sizeof unset);
  EXPECT_EQ(kind_for([&](int i) { return unset + sum(i); }), Kind::unset_variable);
}

TEST_F(VectorRules, SayWhereNothingWasWritten) {
  EXPECT_EQ(first().kind, Kind::unwritten);
  for (int i = 1; i < n; i += 2) z[i] = sum(i);
  EXPECT_EQ(first().kind, Kind::gaps_unwritten);
}

TEST_F(VectorRules, BlameALaunchOnlyIfItEndsWhereTheOutputDoes) {
  compute(128, sum);
  const Diagnosis fitting = after(launch_of({.x = 2}, {.x = 64}));
  EXPECT_EQ(fitting.kind, Kind::tail_unwritten);
  EXPECT_EQ(fitting.place, (SourceLine{"a.cu", 17}));
  EXPECT_EQ(after(launch_of({.x = 5}, {.x = 64})).place, std::nullopt);
}

TEST_F(VectorRules, SayThatBlocksRepeatEachOtherOnlyOnEvidence) {
  compute(64, sum);
  evidence::Launch launch = launch_of({.x = 5}, {.x = 64});
  EXPECT_EQ(after(launch).kind, Kind::tail_unwritten);
  launch.lacks_block_index = true;
  EXPECT_EQ(after(launch).kind, Kind::first_block_only);
  using evidence::AccessKind;
  EXPECT_EQ(after(evidence::RepeatedStore{.later = thread_access(AccessKind::write, 1, 0),
                                          .earlier = thread_access(AccessKind::write, 0, 5),
                                          .location = {}})
                .kind,
            Kind::same_elements);
}

TEST_F(VectorRules, KnowACountThatStandsForBytes) {
  compute(n / 8, sum);
  EXPECT_EQ(after(evidence::Copy{.frames = {9}, .bytes = n}).kind, Kind::elements_for_bytes);
}

TEST_F(VectorRules, UseWhatFurtherCallsShow) {
  compute(n, [&](int i) { return x[i] * y[i]; });
  evidence.repeats = {.varies = true};
  EXPECT_EQ(first().kind, Kind::varies);
  evidence.repeats = {.is_right_from_zeros = true};
  EXPECT_EQ(first().kind, Kind::uses_old_output);
  evidence.repeats = Repeats();
  evidence.round = Round::second;
  EXPECT_EQ(first().kind, Kind::second_call);
  evidence.repeats_first_answer = true;
  EXPECT_EQ(first().kind, Kind::stale);
  evidence.repeats = {.is_wrong_as_first_call = true};
  EXPECT_THAT(first().kind, testing::Not(testing::AnyOf(Kind::stale, Kind::second_call)));
}

TEST_F(VectorRules, PutAnEventBeforeWhatItDidToTheOutput) {
  using namespace evidence;
  using Stray = StrayAccess::Sort;
  const Access store = thread_access(AccessKind::write, 0, 1);
  const Location freed{.buffer = {.freed = Frames{3}}};
  const ThreadId thread;
  const std::vector<std::pair<Event, Kind>> expected{
      {StrayAccess{.sort = Stray::constant, .access = store}, Kind::constant_written},
      {StrayAccess{.sort = Stray::unset, .access = store}, Kind::null_pointer},
      {StrayAccess{.sort = Stray::freed, .access = store, .location = freed}, Kind::use_after_free},
      {StrayAccess{.sort = Stray::other_device, .access = store, .location = Location()},
       Kind::wrong_device},
      {TooMuchShared{.frames = {5}}, Kind::too_much_shared},
      {BadStream{.frames = {5}}, Kind::bad_stream},
      {GpuCodeCalled{.frames = {5}}, Kind::kernel_called},
      {FailedCall{.frames = {5}, .call = "cudaMemcpy", .error = {}}, Kind::cuda_error},
      {CollectiveFault{
           .sort = CollectiveFault::Sort::idle_source_lane, .frames = {5}, .thread = thread},
       Kind::idle_lane},
  };
  for (const auto& [event, kind] : expected) {
    const Diagnosis diagnosis = after(event);
    EXPECT_EQ(name_of(diagnosis.kind), name_of(kind));
    EXPECT_EQ(diagnosis.place, (SourceLine{"a.cu", 5})) << name_of(kind);
  }
}

TEST_F(VectorRules, AdviseOnlyWhatTheCodeDoesNotDoYet) {
  const evidence::RefusedLaunch refused{.launch = launch_of({}, {.x = 2000}), .error = {}};
  EXPECT_THAT(in_words(after(refused).advice), HasSubstr("cudaGetLastError"));
  evidence.events.emplace_back(evidence::ErrorQuery());
  EXPECT_THAT(in_words(first().advice), Not(HasSubstr("cudaGetLastError")));
}

TEST_F(VectorRules, BlameUnitsOnlyIfACopyWouldFitWithout) {
  const auto advice_for = [&](std::int64_t offset, std::size_t bytes) {
    const evidence::Location location{.buffer = {.bytes = n * sizeof(double)}, .offset = offset};
    const evidence::Access copy{.frames = {5}, .bytes = bytes, .call = "cudaMemcpy"};
    return after(evidence::StrayAccess{.access = copy, .location = location}).advice.at(0).phrase;
  };
  EXPECT_EQ(advice_for(150 * 64, 150 * 8), &phrase::sizes_are_bytes);
  EXPECT_EQ(advice_for(0, n * 64), &phrase::sizes_are_bytes);
  EXPECT_EQ(advice_for(151 * 8, 150 * 8), &phrase::work_out_the_piece);
  EXPECT_EQ(advice_for(0, SIZE_MAX - 7), &phrase::size_is_negative);
}

TEST_F(VectorRules, TellHowACallEnded) {
  compute(n, sum);
  evidence.gpu_error = "an illegal memory access was encountered";
  EXPECT_EQ(first().kind, Kind::gpu_fault);
  evidence.gpu_error.clear();
  evidence.death.emplace().signal = SIGFPE;
  EXPECT_EQ(first().kind, Kind::crash);
  evidence.death->cause = Death::Cause::exit;
  EXPECT_EQ(first().kind, Kind::exit);
}

class MatrixRules : public testing::Test, protected StagedCase {
 protected:
  static constexpr int side = 20;

  MatrixRules() : StagedCase("matmul", {{"size", side}}) {}

  static float product(const float* left, const float* right, int row, int column, int first = 0,
                       int end = side) {
    float sum = 0;
    for (int l = first; l < end; ++l) sum += left[row * side + l] * right[l * side + column];
    return sum;
  }
  Diagnosis for_values(const std::function<float(int, int)>& value, int rows = side,
                       int columns = side) {
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) c[row * side + column] = value(row, column);
    }
    return first();
  }

  const float *a = data<float>(0), *b = data<float>(1);
  float* c = data<float>(2);
  const std::function<float(int, int)> right = [this](int i, int j) { return product(a, b, i, j); };
};

TEST_F(MatrixRules, NameWhatIsExchanged) {
  EXPECT_EQ(for_values([&](int i, int j) { return right(j, i); }).kind, Kind::transposed);
  EXPECT_EQ(for_values([&](int i, int j) { return product(b, a, i, j); }).kind,
            Kind::inputs_swapped);
  std::vector<float> turned(side * side);
  for (int i = 0; i < side * side; ++i) turned[i] = b[i % side * side + i / side];
  EXPECT_EQ(for_values([&](int i, int j) { return product(a, turned.data(), i, j); }).kind,
            Kind::input_transposed);
}

TEST_F(MatrixRules, FindWhichTermsASumHas) {
  for (const auto& [first, end, cause] : {std::tuple{0, 16, phrase::last_tile_dropped()},
                                          {0, 19, phrase::sum_ends_early()},
                                          {16, 20, phrase::sum_restarts()},
                                          {1, 20, phrase::sum_starts_late()}}) {
    const Diagnosis diagnosis = for_values(
        [&, first = first, end = end](int i, int j) { return product(a, b, i, j, first, end); });
    EXPECT_EQ(diagnosis.kind, Kind::terms_missing);
    EXPECT_EQ(in_words(diagnosis.advice), in_words(cause));
  }
}

TEST_F(MatrixRules, SayWhichSideIsShort) {
  EXPECT_EQ(for_values(right, side, 16).kind, Kind::columns_unwritten);
}

TEST(Rules, KnowAGridWhoseSidesAreExchanged) {
  StagedCase staged("matmul", {{"m", 2}, {"n", 40}, {"k", 1}});
  for (int i = 0; i < 2 * 40; ++i) {
    if (i % 40 < 16)
      staged.data<float>(2)[i] = staged.data<float>(0)[i / 40] * staged.data<float>(1)[i % 40];
  }
  staged.evidence.events = {launch_of({.x = 1, .y = 3}, {.x = 16, .y = 16})};
  EXPECT_EQ(staged.first().kind, Kind::axes_swapped);
}

TEST(Rules, JudgeWhoDidTheWorkByTheShareOfTheOutput) {
  const auto author = [](std::size_t by_host, std::size_t bytes_from_gpu) {
    return author_of({.buffer = "z",
                      .probes = 100,
                      .by_host = by_host,
                      .bytes = 8000,
                      .bytes_from_gpu = bytes_from_gpu});
  };
  EXPECT_EQ(author(10, 8000), Author::gpu);
  EXPECT_EQ(author(99, 8), Author::host);
  EXPECT_EQ(author(100, 8000), Author::unknown);  // it may have been staged
}

TEST(Rules, PassOnWhatComputeSanitizerReports) {
  const auto kind_for = [](SanitizerTool tool) {
    return diagnose_sanitizer({.reports = {{.tool = tool, .lines = {"Invalid"}}}}).at(0).kind;
  };
  EXPECT_EQ(kind_for(SanitizerTool::memcheck), Kind::sanitizer_memcheck);
  EXPECT_EQ(kind_for(SanitizerTool::racecheck), Kind::sanitizer_racecheck);
  EXPECT_EQ(kind_for(SanitizerTool::synccheck), Kind::sanitizer_synccheck);
  EXPECT_EQ(kind_for(SanitizerTool::initcheck), Kind::sanitizer_initcheck);
  EXPECT_EQ(diagnose_sanitizer({}).at(0).kind, Kind::sanitized);
  EXPECT_EQ(diagnose_sanitizer({.is_installed = false}).at(0).kind, Kind::no_sanitizer);
}

}  // namespace
}  // namespace gpulab
