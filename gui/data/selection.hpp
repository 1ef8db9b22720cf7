// Which measurements a chart shows, under which names and in which colours.
#pragma once

#include <functional>

#include "data/charts.hpp"

namespace gpulab {

struct Shown {
  const Results* results;
  const Speedups* speedups;
  const Measurement* m;
  std::string name;  // the variant, and what tells it from others of that variant
  Style style;
  double x = 0;
};

class Selection {
 public:
  Selection(const Runs& runs, const ChartRequest& request);

  // The timed measurements at one problem. Adds to the caption which that is.
  std::vector<Shown> at_one_problem(Chart& chart) const;
  // For each run and variant, its fastest measurement at each value of the x setting.
  std::vector<std::vector<Shown>> along_x(Chart& chart) const;
  // "" if nothing is swept.
  const std::string& x() const { return x_; }

  const ChartRequest& request() const { return request_; }
  const Results& first() const { return *runs_[0]; }
  std::string say(const std::string& english,
                  const std::map<std::string, std::string>& values = {}) const {
    return request_.words(english, values);
  }
  // Whose peaks it is held to.
  std::string processor_of(const Shown& shown) const;
  std::string baseline_sentence() const;
  // The hardware, pinning, and the variants that have no time.
  void finish_caption(Chart& chart) const;

 private:
  std::vector<Shown> matching(const std::string& free_setting, Chart& chart) const;

  Runs runs_;
  const ChartRequest& request_;
  std::vector<Speedups> speedups_;
  Strings run_labels_;
  std::vector<Shown> timed_;
  std::string x_;
};

// "cuda, n = 1000\ntotal: 1.2 ms (1.1 ms to 1.3 ms)"
std::string tip_for(const Shown& shown, const std::string& what, const Estimate& estimate,
                    Scale scale);
std::string value_text(double value, Scale scale);

}  // namespace gpulab
