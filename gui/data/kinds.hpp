// One function for each kind of chart. Each sets the title to the kind's name.
#pragma once

#include "data/selection.hpp"

namespace gpulab {

void speedup_chart(const Selection& selection, Chart& chart);
void scaling_chart(const Selection& selection, Chart& chart);
void time_chart(const Selection& selection, Chart& chart);
void throughput_chart(const Selection& selection, Chart& chart);
void error_chart(const Selection& selection, Chart& chart);
void breakdown_chart(const Selection& selection, Chart& chart);
void timeline_chart(const Selection& selection, Chart& chart);
void roofline_chart(const Selection& selection, Chart& chart);

// The least x from which a GPU variant is faster than every CPU variant at all that follow.
struct Crossover {
  double x;
  std::string gpu, cpu;
};
std::optional<Crossover> find_crossover(const std::vector<std::vector<Shown>>& series,
                                        Metric metric);

}  // namespace gpulab
