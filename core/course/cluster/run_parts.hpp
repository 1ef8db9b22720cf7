// A run in parts. A part takes whole problems, so that the variants that are compared share a node.
#pragma once

#include "config/plan.hpp"
#include "course/cluster/slurm.hpp"
#include "results/results.hpp"

namespace gpulab {

// For each job, the place of its problem among the plan's.
std::vector<std::size_t> problem_numbers(const Plan& plan);
// Whether one of the plan's own jobs is this part's. The plan must outlive the function.
std::function<bool(const Job&)> jobs_of_part(const Plan& plan, Part part);

// Where the parts of a results file are until they are merged.
fs::path parts_folder(const fs::path& results);
fs::path part_file(const fs::path& results, Part part);
// How many parts the files there are of; 0 if there is none.
std::size_t count_of_parts(const fs::path& results);

// Turns merged results back into their parts, but for those with a disturbed time. Throws if they
// are not made of whole parts.
void restore_parts(const Plan& plan, Results stored, const fs::path& results, std::size_t count);
// As one machine would have made them: by variant, then by problem.
void sort_as_planned(const Plan& plan, Results& results);

struct Merged {
  Results results;
  std::size_t count = 0;  // of all the parts
  // A part that is half done counts as missing: its rest could land on another node.
  std::vector<std::size_t> missing;
};

// Copies the parts' saved outputs too. Throws if a part is of another config.
Merged merge_parts(const Plan& plan, const fs::path& results, std::size_t count);

}  // namespace gpulab
