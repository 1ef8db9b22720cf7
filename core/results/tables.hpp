// Results as tables.
#pragma once

#include "base/words.hpp"
#include "results/results.hpp"
#include "results/table.hpp"

namespace gpulab {

// For people: a row per measurement, grouped by problem. `baseline` "" is the run's own.
Table summary_table(const Results& results, const std::string& baseline = "",
                    const Words& words = {});
// For programs and spreadsheets: every measurement, with plain numbers in seconds.
Table data_table(const std::vector<Results>& runs, const std::string& baseline = "");
// For each measurement that both have: faster, slower or no clear change.
Table comparison_table(const Results& before, const Results& after);

// What variants printed and noted, and advice on students' files, for below a table.
std::string variant_remarks(const Results& results);

}  // namespace gpulab
