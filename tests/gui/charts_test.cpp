#include "data/charts.hpp"

#include <QGraphicsSimpleTextItem>
#include <random>

#include "drawing/chart_scene.hpp"
#include "drawing/export.hpp"
#include "support/support.hpp"

namespace gpulab {
namespace {

void expect_readable(const Chart& chart, double width = ChartScene::usual_width) {
  const ChartScene scene(chart, width);
  std::vector<std::pair<QRectF, std::string>> texts;
  for (const auto* item : scene.items()) {
    const auto* text = qgraphicsitem_cast<const QGraphicsSimpleTextItem*>(item);
    if (!text || text->text().isEmpty()) continue;
    const QRectF area = text->sceneBoundingRect().adjusted(0, 1, 0, -1);
    EXPECT_TRUE(scene.sceneRect().contains(area))
        << chart.title << ": clipped " << text->text().toStdString();
    for (const auto& [other, words] : texts)
      EXPECT_FALSE(area.intersects(other))
          << chart.title << ": " << words << " under " << text->text().toStdString();
    texts.emplace_back(area, text->text().toStdString());
  }
  EXPECT_GE(texts.size(), 3);
}

// Copies of one real variant, with long names and speedups from 0.01 to 100,000.
Results many_variants(int count) {
  Results results = example("matmul");
  const std::vector<Measurement> real = std::exchange(results.measurements, {});
  for (int v = 0; v < count; ++v) {
    for (Measurement m : real) {
      if (m.variant != "tiled") continue;
      m.variant = v == 0 ? "serial" : fmt::format("my/一个很长的名字_with_a_long_label_{}", v);
      m.total = m.kernel = summarize(std::vector(6, v == 0 ? 1 : std::pow(10, 2 - 0.7 * (v - 1))));
      results.measurements.push_back(m);
    }
  }
  return results;
}

}  // namespace

TEST(Charts, NoTextIsClippedOrOverlapsInAnyKindOfAnyExample) {
  std::vector<Results> all = {many_variants(1), many_variants(12)};
  for (const auto& file : list_folder(source_path("examples"))) {
    if (file.extension() == ".json") all.push_back(read_results(file));
  }
  for (const auto& results : all) {
    for (const auto& kind : chart_kinds()) {
      for (const double width : {520.0, ChartScene::usual_width})
        expect_readable(make_chart({&results}, {.kind = kind}), width);
    }
  }
}

TEST(Charts, WhatHasNoTimeIsNamedAndNotDrawn) {
  Results results = example("vecadd-classic");
  results.measurements[2].status = Status::wrong;
  results.measurements[2].reason = "z[0] is 1, not 2";
  const Chart chart = make_chart({&results}, {});
  EXPECT_EQ(chart.rows.size(), results.measurements.size() - 1);
  EXPECT_THAT(join(chart.caption), AllOf(HasSubstr("cuda wrong: z[0] is 1"),
                                         HasSubstr("Baseline: serial"), HasSubstr("NVIDIA")));
}

TEST(Charts, AVariantKeepsItsColourAcrossRunsKindsAndFilters) {
  const Results classic = example("vecadd-classic"), blocks = example("vecadd-block");
  const auto colour =
      make_chart({&classic}, {.variants = {"pinned"}}).rows.at(0).tracks[0].bars[0].style.colour;
  EXPECT_EQ(find_named(static_cast<const std::vector<Line>&>(
                           make_chart({&blocks}, {.kind = "time"}).lines),
                       "pinned")
                ->style.colour,
            colour);
}

TEST(Charts, ScalingMarksWhereTheGpuWinsAndTheIdeal) {
  const Results sizes = example("matmul"), threads = example("vecadd-threads");
  EXPECT_THAT(make_chart({&sizes}, {.kind = "scaling"}).guides.back().name,
              HasSubstr("the GPU wins from size = "));
  const Line ideal = make_chart({&threads}, {.kind = "scaling"}).lines.back();
  EXPECT_DOUBLE_EQ(ideal.points.back().y, 16 * ideal.points[0].y);
}

TEST(Charts, TilingMovesAPointOfTheRoofline) {
  const Results results = example("matmul-classic");
  const Chart chart = make_chart({&results}, {.kind = "roofline"});
  const auto intensity = [&](const char* name) {
    return find_named(chart.lines, name)->points[0].x;
  };
  EXPECT_NEAR(intensity("naive"), 0.5, 0.01);
  EXPECT_NEAR(intensity("tiled"), 4, 0.1);
  EXPECT_EQ(intensity("cublas"), intensity("serial"));
}

TEST(Charts, RunsOfOneLabOverlay) {
  Results before = example("vecadd-classic"), after = before;
  const Results other = example("julia");
  after.machines[0].gpus[0].name = "T4";
  EXPECT_EQ(make_chart({&before, &after}, {}).rows.at(1).label, "serial (T4)");
  EXPECT_THAT(error_of([&] { make_chart({&before, &other}, {}); }), HasSubstr("different labs"));
  EXPECT_THAT(error_of([&] { make_chart({&before}, {.at = {{"n", 5}}}); }), HasSubstr("200000000"));
}

TEST(Ticks, HoldTheDataAtRoundValues) {
  std::mt19937 random(4);
  for (int round = 0; round < 2000; ++round) {
    const double low = std::exp(std::uniform_real_distribution(-20.0, 20.0)(random)),
                 high = low * std::exp(std::exponential_distribution(0.3)(random));
    const Ticks ticks = fit_ticks({.log = round % 2 == 0}, {low, high}, 8);
    EXPECT_TRUE(ticks.low <= low && ticks.high >= high * (1 - 1e-8));
    EXPECT_TRUE(!ticks.values.empty() && ticks.values.size() <= 10) << low << ' ' << high;
  }
  EXPECT_EQ(tick_label(1e8, Scale::number), "100M");
  EXPECT_EQ(tick_label(1e-4, Scale::seconds), "100 µs");
}

}  // namespace gpulab
