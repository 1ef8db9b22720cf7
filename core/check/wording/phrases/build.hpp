// Files that do not compile, and what compilers say of those that do.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// The file.
inline constexpr Phrase no_such_file{"There is no file {name}."};
inline constexpr Phrase header_ignored{
    "{name} here differs from the lab's, and the lab's is the one that is built."};
inline constexpr Phrase header_is_the_labs{"Move what you have added to a file of your own."};
inline constexpr Phrase file_too_large{"The file is over the limit of {bytes}."};
inline constexpr Phrase compiler_says{"{place}: {message}"};
inline constexpr Phrase source_line{"    {code}"};
inline constexpr Phrase does_not_compile{"It does not compile:\n{messages}"};
inline constexpr Phrase function_missing{
    "The file does not define the task's function, whose signature is\n    {signature}"};
inline constexpr Phrase function_found{"{place} has\n    {code}"};
inline constexpr Phrase signature_must_match{
    "The name and every type must match, const included. It must not be static, in a namespace, or "
    "a kernel."};

// A beginner's usual errors.
inline constexpr Phrase full_width_character{
    "{place} has a full-width character, {code}, where C++ needs a plain {plain}"};
inline constexpr Phrase lookalike_character{
    "{place} has the character {code}, which only looks like a plain {plain}"};
inline constexpr Phrase plain_space{"space"};
inline constexpr Phrase type_it_again{
    "Type it again with the input method set to English. Text from a slide or a PDF may have more "
    "of them."};
inline constexpr Phrase needs_a_side{
    "{name} has three sides, so it is no number. Name one of them, as in {name}.x."};
inline constexpr Phrase needs_an_address{
    "{function} must change your pointer, so it needs the pointer's address: put & before it."};
inline constexpr Phrase spelled_otherwise{
    "CUDA spells it {name}, with these capitals and underscores."};
inline constexpr Phrase sides_are_small{"The sides are .x, .y and .z, in small letters."};
inline constexpr Phrase three_angle_brackets{
    "A launch has three angle brackets on each side: kernel<<<blocks, threads>>>(arguments)."};
inline constexpr Phrase size_must_be_constant{
    "The size of such an array must be known when it is compiled: use a constexpr or a #define."};
inline constexpr Phrase kernel_returns_nothing{
    "A kernel returns nothing. It stores its results through a pointer."};
inline constexpr Phrase stream_comes_fourth{
    "A stream is the fourth value between <<< and >>>. The third is the bytes of shared memory, "
    "and may be 0."};
inline constexpr Phrase comma_is_an_operator{
    "Likely cause: (a, b) without a type is C++'s comma operator, which gives only b. Two sides "
    "are written dim3(a, b)."};
inline constexpr Phrase comma_at{"At {place} the compiler drops what stands before a comma."};

// Code for older toolkits.
inline constexpr Phrase runs_only_here{"CUDA 13 refuses {place}, though it runs here."};
inline constexpr Phrase no_thread_exit{
    "CUDA 13 has no cudaThreadExit. Take the call out: nothing needs to be cleaned up."};
inline constexpr Phrase no_thread_functions{
    "CUDA 13 has no cudaThread functions. Each is now cudaDevice..., as in cudaDeviceSynchronize."};
inline constexpr Phrase no_plain_shuffles{
    "This form is gone. The one whose name ends in _sync takes a mask of lanes first: 0xffffffff "
    "for a whole warp."};
inline constexpr Phrase no_texture_references{
    "Texture references are gone since CUDA 12. Read through a plain const pointer, or use a "
    "texture object."};
inline constexpr Phrase no_such_property{
    "CUDA 13's cudaDeviceProp has no such field. Ask cudaDeviceGetAttribute, or take the line "
    "out."};
inline constexpr Phrase from_the_samples{
    "That is from NVIDIA's samples, and not part of CUDA. <gpulab/cuda_check.hpp> has CUDA_CHECK."};
inline constexpr Phrase nvtx_has_moved{"That header is now <nvtx3/nvToolsExt.h>."};
inline constexpr Phrase no_configure_call{
    "This way to launch is gone. Write kernel<<<blocks, threads>>>(arguments)."};
inline constexpr Phrase goto_passes_initialization{
    "A goto may not jump past a variable's initialization, though old templates do. Declare the "
    "variable before the first goto."};
inline constexpr Phrase takes_a_location{
    "In CUDA 13 this call takes a cudaMemLocation and flags in the place of a device's number."};

// Loops.
inline constexpr Phrase one_gang{
    "GCC runs the loop at {place} in one gang, which leaves nearly all of the GPU idle."};
inline constexpr Phrase say_parallel_loop{
    "GCC seldom finds the parallelism in `kernels`. Say it yourself, with `parallel loop`."};
inline constexpr Phrase loops_became{"What the compiler made of each loop: {loops}."};
inline constexpr Phrase loops_listing{"What the compiler made of each loop:\n{listing}"};

}  // namespace gpulab::phrase
