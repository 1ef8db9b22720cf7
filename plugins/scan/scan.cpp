// Scan: each sum needs all before it, and yet it can be done in parallel. Compaction is built on
// it.
#include <gpulab/lab.hpp>

using gpulab::Backend, gpulab::Case;

GPULAB_LAB(scan, lab) {
  lab.title("Scan and compaction");
  lab.order(5);
  lab.function("void scan(const int* x, int* sums, std::size_t n)");
  const auto compact = lab.function("std::size_t compact(const int* x, int* kept, std::size_t n)");
  const auto n = lab.integer("n", 1 << 24, "values").range(1, 0x1p30);
  const auto signs = lab.choice("signs", {"mixed", "positive", "negative"}, "of the values");
  lab.require([=](const Case& c) { return c[signs] == "mixed" || c[n] <= 20'000'000; },
              "the sum of so many values of one sign does not fit an int");

  const auto x = lab.input<int>("x", {n}).fill([=](const Case& c, gpulab::Random& random, auto) {
    if (c[signs] == "mixed") return random.integer(-99, 99);
    return c[signs] == "positive" ? random.integer(1, 99) : random.integer(-99, -1);
  });
  lab.output<int>("sums", {n}).expect_whole([=](const Case& c, auto sums, auto) {
    const auto values = c[x];
    for (std::size_t i = 1; i < sums.size(); ++i) sums[i] = sums[i - 1] + values[i - 1];
  });
  const auto is_positive = [](int value) { return value > 0; };
  const auto count = compact.returns<std::size_t>("count").expect(
      [=](const Case& c, std::size_t) { return std::ranges::count_if(c[x], is_positive); });
  lab.output<int>("kept", {n}).length(count).expect_whole([=](const Case& c, auto kept, auto) {
    std::ranges::copy_if(c[x], kept.begin(), is_positive);
  });
  compact.bytes([=](const Case& c) {
    const int kept_bytes = c[signs] == "positive" ? 4 : 0;
    return c[n] * (4 + (c[signs] == "mixed" ? 2 : kept_bytes));
  });

  lab.variant("serial", Backend::serial, "one running sum");
  lab.variant("openmp", Backend::openmp, "each core's total first, and then its part");
  lab.variant("doubling", Backend::cuda, "log n passes, each twice as far")
      .defines("scan")
      .device_buffers();
  lab.variant("blocks", Backend::cuda, "the blocks' totals are scanned in turn").device_buffers();
  lab.variant("single_pass", Backend::cuda, "a block looks back for its start").device_buffers();
  lab.variant("cub", Backend::cuda, "the library's, as the yardstick").device_buffers();
}
