// The verdict on a whole program.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

inline constexpr Phrase program_passed{"PASSED on the emulator"};
inline constexpr Phrase program_passed_but{"PASSED on the emulator, with {count} warning",
                                           "PASSED on the emulator, with {count} warnings"};
inline constexpr Phrase no_reference{
    "It ran to its end, and no fault was found. gpulab has no reference for its answer, so that is "
    "not judged."};
inline constexpr Phrase ended_with_status{"It ended with the exit status {status}."};
inline constexpr Phrase see_what_it_printed{"What it printed may say why."};
inline constexpr Phrase ends_without_wait{"The program ends, and nothing has waited for {work}."};
inline constexpr Phrase output_needs_a_wait{
    "On a GPU, what it prints and any error in it may then be lost. cudaDeviceSynchronize waits."};
inline constexpr Phrase cast_out_of_range{
    "At {place}, a kernel converts a float to an integer type that cannot hold it. A GPU gives the "
    "nearest value that fits, and the emulator another."};
inline constexpr Phrase clamp_before_the_cast{
    "So its result here may differ. Clamp the value before the cast, and the two agree."};
inline constexpr Phrase past_seconds{
    "It was stopped after {seconds} s, so the rest is not judged."};
inline constexpr Phrase raise_seconds{
    "The emulator is far slower than a GPU. Give it longer with --seconds N, or give the program "
    "less work."};
inline constexpr Phrase last_launch_at{"It had made {count} launch, at {place}.",
                                       "It had made {count} launches, the last at {place}."};
inline constexpr Phrase past_memory{
    "It was stopped at {bytes} of memory, so the rest is not judged."};
inline constexpr Phrase raise_memory{
    "Here the GPU's memory comes out of the host's. Allow more with --memory GB, or give the "
    "program less data."};
inline constexpr Phrase killed_by_system{
    "The system killed it, as happens when memory runs out, so the rest is not judged."};
inline constexpr Phrase device_is_full{
    "It asks for more GPU memory than the emulator can give, so the rest is not judged."};
inline constexpr Phrase give_less_data{"An emulated GPU has 16 GiB. Give the program less data."};
inline constexpr Phrase needs_more_gpus{
    "It turns to GPU {device} without asking how many there are, and there are {count}."};
inline constexpr Phrase raise_gpus{"Emulate more with --gpus N."};
inline constexpr Phrase header_is_missing{
    "This machine has no header {name}, which {place} includes."};
inline constexpr Phrase name_its_folder{"Install its package, or name its folder with -I."};
inline constexpr Phrase name_other_files{
    "If that is in another file, name that too, or the whole folder. A library is linked with -l."};
inline constexpr Phrase launch_sampled{
    "Races and stray accesses were looked for in a sample of the work, such as {checked} of the "
    "{blocks} blocks of the launch at {place}."};
inline constexpr Phrase launches_sampled{
    "Races and stray accesses were looked for only in the first part of the work at {place}, and "
    "now and then after it."};
inline constexpr Phrase program_accesses_sampled{
    "Races and stale copies were looked for only in the first part of the work, and where each "
    "loop starts."};
inline constexpr Phrase still_running{"[gpulab: running for {seconds} s, of at most {limit}]"};
inline constexpr Phrase still_launching{
    "[gpulab: running for {seconds} s, of at most {limit}; launch {count} is at {place}]"};

}  // namespace gpulab::phrase
