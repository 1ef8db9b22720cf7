// From results to charts.
#pragma once

#include "base/words.hpp"
#include "data/chart.hpp"
#include "results/analysis.hpp"

namespace gpulab {

struct ChartRequest {
  std::string kind = "speedup";
  std::string baseline;  // "": each run's own
  Metric metric = Metric::total;
  Strings variants;  // none: all
  std::string x;     // the setting along the x axis; "": the first that is swept
  Json at =
      Json::object();  // settings to hold fixed; of the problems that leaves, the largest is shown
  std::string title;
  Words words;
  bool is_beside_table = false;  // which says what the hardware is, and what has no time
};

using Runs = std::vector<const Results*>;

const Strings& chart_kinds();
// The numeric settings that these runs sweep.
Strings sweep_names(const Runs& runs);
// Throws if the request names what the runs do not have.
Chart make_chart(const Runs& runs, const ChartRequest& request);

}  // namespace gpulab
