// What a requirement is judged by: the figures of one call on the emulator.
#pragma once

#include "check/collect/subject.hpp"
#include "runner/counting.hpp"

namespace gpulab {

struct ObservedCall {
  CountedCall call;
  bool is_right = false;
  // A library's kernels are not counted. This is set if the file's own do less than the problem.
  bool is_librarys_work = false;
};

// With counters only if they are needed, since the build without them is the check's own.
Module build_to_observe(Recipe recipe, bool with_counters,
                        PrecompiledHeaders* precompiled = nullptr);
// May throw Unavailable.
ObservedCall observe_call(const LabPointer& lab, const VariantSpec& spec, const Module& module,
                          const Json& params, CountingOptions options);

// Of the bytes that cross to or from the GPU, and of the threads launched: whichever is less.
double share_overlapping(const evidence::Tally& tally);
inline constexpr double least_share_overlapping = 0.1;
double figure_of(const evidence::Tally& tally, const Measure& measure);

// The figure of the variant that the condition names. Throws if it cannot be had.
double reference_figure(const LabPointer& lab, const Condition& condition, const Json& params);
// A copy of the lab that lacks those variants' sources has this file in its folder instead.
inline constexpr const char* reference_figures_file = "counts.json";
// Empty if no task needs it.
std::string reference_figures_text(const LabPointer& lab, const std::vector<Task>& tasks);

}  // namespace gpulab
