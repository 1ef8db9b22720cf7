// A profile's figures, for the terminal, the window and the report alike.
#pragma once

#include "base/words.hpp"
#include "profile/profile.hpp"
#include "results/table.hpp"

namespace gpulab {

// What was profiled, and where.
std::string headline_of(const Profile& profile);
// Its shape, and its measured and estimated times with their limits.
Strings summary_of(const Profile& profile, const KernelProfile& kernel, const Words& words = {});
// "32 sectors a load, where 4 would do; 2.1M flops"
std::string remarks_on(const Counts& line, const Words& words = {});

// Each has no rows if there is nothing to show.
Table counts_table(const KernelProfile& kernel, const Words& words = {});
Table lines_table(const Profile& profile, const KernelProfile& kernel, std::size_t most,
                  const Words& words = {});
// Then those of the copies, the loops and the rungs that have rows.
std::vector<Table> other_tables(const Profile& profile, const Words& words = {});

}  // namespace gpulab
