// The verdict itself, what was not checked, and the task's rules.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// Pieces.
inline constexpr Phrase verbatim{"{text}"};
inline constexpr Phrase told{"{told}"};  // by another part of gpulab, in English
inline constexpr Phrase both{"{first} and {last}"};
inline constexpr Phrase either{"{first} or {last}"};
inline constexpr Phrase unknown_line{"an unknown line"};
inline constexpr Phrase bytes{"{count} byte", "{count} bytes"};
inline constexpr Phrase elements{"{count} element", "{count} elements"};
inline constexpr Phrase cases{"{count} case", "{count} cases"};

// The report.
inline constexpr Phrase passed_on_cpu{"PASSED {cases} on the CPU"};
inline constexpr Phrase passed_on_gpu{"PASSED {cases} on the GPU"};
inline constexpr Phrase passed_on_emulator{"PASSED {cases} on the emulator"};
inline constexpr Phrase skipped{"SKIPPED"};
inline constexpr Phrase failed{"FAILED"};
inline constexpr Phrase failed_at{"FAILED at {case}"};
inline constexpr Phrase passes_at{"{verdict} (passes at {name} = {values})"};
inline constexpr Phrase passes_some{"{verdict} (passes {passed} of {count} cases)"};
inline constexpr Phrase warning{"warning: {text}"};
inline constexpr Phrase note{"note: {text}"};
inline constexpr Phrase picture_at{"A picture of the difference: {path}"};
inline constexpr Phrase it_printed{"It printed:"};
inline constexpr Phrase column_yours{"yours"};
inline constexpr Phrase column_right{"right"};
inline constexpr Phrase grid_yours{"yours, [wrong]"};
inline constexpr Phrase cell_wrong{"<- wrong"};
inline constexpr Phrase cell_unwritten{"<- never written"};
inline constexpr Phrase map_legend{"{name}: . right   X wrong   _ never written"};
inline constexpr Phrase hidden_cases_fail{"It fails cases that are not shown, in: {groups}."};
inline constexpr Phrase look_for_assumptions{
    "Look for what the code assumes about sizes or values, beyond what the handout promises."};

// What was not checked.
inline constexpr Phrase not_emulated{"The emulator does not cover {feature}."};
inline constexpr Phrase call_in_kernel{"calling {function} in a kernel"};
inline constexpr Phrase waiting_blocks{"blocks that wait for each other"};
inline constexpr Phrase waiting_task{"a task that waits for code that comes after it"};
inline constexpr Phrase librarys_threads{"threads that a library starts"};
inline constexpr Phrase so_many_threads{"so many threads"};
inline constexpr Phrase only_gcc_takes{"the way in which {place} uses a directive: {error}"};
inline constexpr Phrase copy_to_const{"copying to a const variable"};
inline constexpr Phrase only_nvcc_takes{"something that nvcc takes and g++ does not: {error}"};
inline constexpr Phrase too_much_work{
    "The case takes more work than the emulator can do in its time."};
inline constexpr Phrase too_little_memory{"This machine has too little memory for the case."};
inline constexpr Phrase not_run_at{"{case} was not run, so it is not judged."};
inline constexpr Phrase not_run_at_several{
    "{count} cases were not run, so they are not judged. The first is {case}."};
inline constexpr Phrase hidden_not_run{"A case that is not shown cannot run here."};
inline constexpr Phrase check_on_a_gpu{"Check this file on a machine with a GPU."};
inline constexpr Phrase right_on_real_threads{
    "Its results were right with real threads, but those can hide a race."};
inline constexpr Phrase obstacle{"{reason}."};
inline constexpr Phrase not_on_emulator{"Races and stray accesses may have gone unseen."};
inline constexpr Phrase not_run_on_gpu{"It was not run on the GPU."};
inline constexpr Phrase sampled{
    "In {count} large case, races and stray accesses were looked for in a sample of the blocks: "
    "{checked} of {blocks} at {case}. The output was judged whole.",
    "In {count} large cases, races and stray accesses were looked for in a sample of the blocks, "
    "such as {checked} of {blocks} at {case}. The outputs were judged whole."};
inline constexpr Phrase accesses_sampled{
    "In {count} large case, {case}, races and stale copies were looked for only in the first part "
    "of the work, and where each loop starts. The output was judged whole.",
    "In {count} large cases, such as {case}, races and stale copies were looked for only in the "
    "first part of the work, and where each loop starts. The outputs were judged whole."};
inline constexpr Phrase dry_call_passed{
    "At {case} only the limits on launches and allocations were tried, with no data."};
inline constexpr Phrase dry_call_cut_short{
    "At {case} the limits on launches could not all be tried, since the host's code works through "
    "the data."};
inline constexpr Phrase dry_call_failed{"That size was tried with no data, for the limits alone."};
inline constexpr Phrase dry_call_doubts{
    "Tried with no data, it seems to go wrong at that size, but it could not be run to make sure."};

inline constexpr Phrase sanitizer_reports{"compute-sanitizer's {tool} reports:\n  {report}"};
inline constexpr Phrase sanitizer_silent{
    "compute-sanitizer's memcheck, racecheck, synccheck and initcheck report nothing."};
inline constexpr Phrase sanitizer_needs_gpu{"compute-sanitizer needs a GPU, so it was not run."};
inline constexpr Phrase sanitizer_missing{
    "compute-sanitizer was not found. It is part of the CUDA toolkit."};
inline constexpr Phrase sanitizer_broken{"compute-sanitizer does not start: {reason}"};

// The task's rules.
inline constexpr Phrase host_wrote_output{
    "The result did not come from the GPU: the host's own code wrote about {share} of {name}, and "
    "only {bytes} came back."};
inline constexpr Phrase host_wrote_everything{
    "The result did not come from the GPU: the host's own code wrote about {share} of {name}, and "
    "nothing that was computed there came back."};
inline constexpr Phrase result_was_uploaded{
    "The result did not come from the GPU: {name} was finished on the host when {place} copied it "
    "there."};
inline constexpr Phrase right_without_kernels{
    "The result did not come from the GPU: {share} of it is just as right when no kernel runs."};
inline constexpr Phrase right_without_regions{
    "The result did not come from the GPU: {share} of it is just as right when no OpenACC region "
    "runs."};
inline constexpr Phrase compute_it_on_gpu{
    "The task is to compute it there. Take out the host's own computation, or keep it only to "
    "compare with."};
inline constexpr Phrase one_gpu_busy{
    "The result is right, but all the work ran on one of the {count} GPUs: GPU {device}."};
inline constexpr Phrase some_gpus_busy{
    "The result is right, but all the work ran on {busy} of the {count} GPUs: GPUs {devices}."};
inline constexpr Phrase device_is_per_thread{
    "Likely cause: a host thread launches without having set its device. The current device is per "
    "thread, and each starts on GPU 0, whatever another has set."};
inline constexpr Phrase look_at_devices{"Look at which device is current at each launch."};
inline constexpr Phrase forbidden_library{"It uses {library}, which this task forbids."};
inline constexpr Phrase write_it_yourself{"The task is to write that part yourself."};
inline constexpr Phrase no_parallel_region{
    "The result is right, but one thread computes it: there is no parallel region."};
inline constexpr Phrase for_needs_parallel{
    "`#pragma omp for` shares a loop only among the threads of a `parallel` region."};

}  // namespace gpulab::phrase
