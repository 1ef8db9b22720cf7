// The technique that a task asks for.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

inline constexpr Phrase right_but{"{verdict}: right, but it does not meet the requirement {names}"};
inline constexpr Phrase right_but_several{
    "{verdict}: right, but it does not meet the requirements {names}"};
inline constexpr Phrase quoted_name{"\"{name}\""};
inline constexpr Phrase requirement_not_judged{
    "The requirement \"{name}\" is not judged, since {reason}."};
inline constexpr Phrase only_emulator_counts{
    "only the emulator counts, and --on gpu leaves it out"};
inline constexpr Phrase cannot_be_counted{"the emulator cannot build the file"};
inline constexpr Phrase cannot_be_run{"the emulator cannot run the file at {case}"};
inline constexpr Phrase librarys_work{"a library does the work, and its kernels are not counted"};
inline constexpr Phrase failed_when_counted{"at {case} {failure}"};
inline constexpr Phrase wrong_when_counted{"the result at {case} was wrong when it was counted"};

inline constexpr Phrase one_thread_does_all{"At {case} one thread does all the work."};
inline constexpr Phrase few_threads_do_all{
    "At {case} the busiest thread does as much as if {count} threads did all the work."};
inline constexpr Phrase nothing_is_copied{
    "At {case} it copies nothing. The task asks for copies that overlap kernels."};
inline constexpr Phrase no_copy_overlaps{
    "At {case} no copy can overlap a kernel, which the task asks for: each must end before the "
    "next starts."};
inline constexpr Phrase few_copies_overlap{
    "At {case} only {share} of the work can overlap. The task asks for copies that overlap "
    "kernels, for at least {least} of each."};
inline constexpr Phrase copies_do_overlap{
    "At {case} copies may overlap kernels, which the task rules out."};
inline constexpr Phrase memory_is_unused{
    "At {case} no kernel reads {space} memory, which the task asks for."};
inline constexpr Phrase memory_is_used{
    "At {case} a kernel reads {space} memory, which the task rules out."};
inline constexpr Phrase threads_load{
    "At {case} its threads load {bytes} from global memory, which is {each} for each thread."};
inline constexpr Phrase lanes_in_a_request{
    "At {case} a warp's request to shared memory has {lanes} of its 32 lanes, on average."};
inline constexpr Phrase it_copies{"At {case} it copies {bytes} to and from the GPU."};
inline constexpr Phrase it_copies_in{"At {case} it copies {bytes} to the GPU."};
inline constexpr Phrase it_copies_out{"At {case} it copies {bytes} from the GPU."};
inline constexpr Phrase it_has_count{"At {case} it has {count} {what}."};
inline constexpr Phrase most_are_at{"{place} has the most."};
inline constexpr Phrase asks_for_threads{"The task asks for at least {bound} threads."};
inline constexpr Phrase asks_at_most{"The task asks for at most {bound}."};
inline constexpr Phrase asks_at_least{"The task asks for at least {bound}."};
inline constexpr Phrase share_of_variant{"{bound}, which is {share} of the {count} of {variant}"};
inline constexpr Phrase see_the_profile{"gpulab profile shows the counts for each line."};

}  // namespace gpulab::phrase
