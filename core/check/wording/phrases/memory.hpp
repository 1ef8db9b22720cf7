// Places in memory, and accesses that may not go there.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// Who, and where.
inline constexpr Phrase thread_of_block{"thread {thread} of block {block}"};
inline constexpr Phrase the_host{"the host"};
inline constexpr Phrase reads{"At {place}, {who} reads {what}."};
inline constexpr Phrase writes{"At {place}, {who} writes {what}."};
inline constexpr Phrase updates{"At {place}, {who} updates {what}."};
inline constexpr Phrase space_device{"device"};
inline constexpr Phrase space_constant{"constant"};
inline constexpr Phrase space_shared{"shared"};
inline constexpr Phrase space_local{"local"};
inline constexpr Phrase space_managed{"managed"};
inline constexpr Phrase space_pinned{"pinned"};
inline constexpr Phrase space_host{"host"};
inline constexpr Phrase allocation{"the {bytes} of {space} memory from {place}"};
inline constexpr Phrase unplaced_allocation{"a block of {bytes} of {space} memory"};
inline constexpr Phrase variable{"the {space} variable {name}"};
inline constexpr Phrase own_array{"its own array {name}"};
inline constexpr Phrase dynamic_shared{"the dynamic shared memory"};
inline constexpr Phrase byte_of{"byte {offset} of {buffer}"};
inline constexpr Phrase element_of{"element {index} of {buffer}"};
inline constexpr Phrase with_size{"{buffer}, which has {size}"};
inline constexpr Phrase element_past_end{"{element}, past the end of its {elements}"};
inline constexpr Phrase element_before_start{"{element}, before the start of its {elements}"};
inline constexpr Phrase past_end{"{bytes} at offset {offset}, past the end of {buffer}"};
inline constexpr Phrase before_start{"{bytes} at offset {offset}, before the start of {buffer}"};

// Outside a buffer.
inline constexpr Phrase index_outside_array{
    "At {place}, the index {index} is outside an array of the type {type}."};
inline constexpr Phrase crash_after_index{
    "Before that, an index at {place} was outside its array. Mend that first."};
inline constexpr Phrase nothing_stops_threads{
    "Likely cause: threads beyond the edge of the data are not stopped. Later threads of the block "
    "go outside too."};
inline constexpr Phrase one_too_far{
    "Likely cause: the test or the index allows one too many. This thread goes just past the end, "
    "and those after it do not."};
inline constexpr Phrase copies_unwritten{
    "The copy at {place} brings back memory that nothing has written, such as {location}: "
    "{unwritten} of the {probes} places that were looked at."};
inline constexpr Phrase copies_a_part{"The copy at {place} brings back only {bytes} of {buffer}."};
inline constexpr Phrase reads_past_copy{
    "At {place}, the host reads on past them, where the GPU has other values."};
inline constexpr Phrase allocated_in_elements{
    "Likely cause: the allocation was given a number of elements. It needs bytes."};
inline constexpr Phrase dynamic_shared_size{
    "Its size, in bytes, is the third value between <<< and >>>."};
inline constexpr Phrase compare_index_and_size{"Compare the index with the size, for this case."};
inline constexpr Phrase sizes_are_bytes{
    "Likely cause: bytes and elements are mixed up. A size is in bytes, and what is added to a "
    "typed pointer is in elements."};
inline constexpr Phrase size_is_negative{
    "The size is negative. Look for a subtraction, or for an int that overflows: it ends at "
    "2,147,483,647."};
inline constexpr Phrase work_out_the_piece{
    "Work out where this piece starts and how long it is, for this case."};
inline constexpr Phrase guard_written_after{
    "{bytes} were written past the end of an allocation of {size} on the GPU."};
inline constexpr Phrase guard_written_before{
    "{bytes} were written before the start of an allocation of {size} on the GPU."};
inline constexpr Phrase it_wrote{"It wrote {what}."};
inline constexpr Phrase it_wrote_on{"It wrote {what}, and on to [{last}]."};
inline constexpr Phrase it_used{"It used {what}."};
inline constexpr Phrase input_changed{
    "An input was changed: {element} is not what it was before the call."};
inline constexpr Phrase only_read_it{
    "{name} belongs to the caller, and holds the data already. Only read it."};

// The wrong memory.
inline constexpr Phrase freed_at{"{buffer}, which was freed at {place}"};
inline constexpr Phrase free_it_last{"Free it after its last use."};
inline constexpr Phrase reset_frees_all{"cudaDeviceReset frees everything on a GPU."};
inline constexpr Phrase destructor_frees{
    "That line is reached from a destructor, which also runs for each copy of an object, such as "
    "one that is passed by value."};
inline constexpr Phrase through_null{"through a null pointer"};
inline constexpr Phrase through_unset{"through a pointer that was never given a value"};
inline constexpr Phrase pointer_needs_memory{
    "Follow the pointer back to its cudaMalloc, which must get the pointer's address and come "
    "first."};
inline constexpr Phrase in_host_memory{"{what}, which is in host memory"};
inline constexpr Phrase hosts_variable{"the host's variable {name}"};
inline constexpr Phrase host_or_nowhere{"host memory, or far outside any buffer"};
inline constexpr Phrase passes_hosts_pointer{
    "A kernel can use only memory that CUDA allocated. Likely cause: the launch passes the host's "
    "pointer, not its copy on the GPU."};
inline constexpr Phrase only_cudas_memory{
    "A kernel can use only memory that CUDA allocated. Look at where the pointer or the reference "
    "comes from, and at the index."};
inline constexpr Phrase keep_it_on_the_gpu{
    "Pass its value as an argument, or keep it in __device__ or __constant__ memory."};
inline constexpr Phrase on_the_gpu{"{what}, which is on the GPU"};
inline constexpr Phrase through_hosts_name{"{what}, through an address that the host's code took"};
inline constexpr Phrase name_is_a_stand_in{
    "In host code the name of a GPU's variable is only a stand-in. Name it in the kernel, or use "
    "cudaMemcpyToSymbol or cudaGetSymbolAddress."};
inline constexpr Phrase shared_aliased{
    "{first}, and {second} at {place}, are both extern __shared__. So they start at the same "
    "address."};
inline constexpr Phrase one_dynamic_array{
    "A launch has one piece of dynamic shared memory. Declare one array, and divide it yourself."};
inline constexpr Phrase host_used{"The host used {name}, which is on the GPU."};
inline constexpr Phrase buffers_are_on_gpu{
    "In this task the buffers are on the GPU already: use them in a kernel."};
inline constexpr Phrase host_needs_a_copy{
    "The host cannot reach the GPU's memory, except by a copy."};
inline constexpr Phrase on_other_gpu{
    "That is on GPU {owner}, and the kernel runs on GPU {device}."};
inline constexpr Phrase memory_has_an_owner{
    "Memory belongs to the GPU that was current at its cudaMalloc."};
inline constexpr Phrase constant_memory{"constant memory"};
inline constexpr Phrase only_host_writes_constants{"Only the host can, with cudaMemcpyToSymbol."};
inline constexpr Phrase misaligned{
    "At {place}, {who} uses a type that must start at a multiple of {alignment} bytes, at an "
    "address {excess} past one."};
inline constexpr Phrase cast_to_vector{
    "A pointer may be cast to a vector type only at an offset, and with a row length, that is a "
    "multiple of the vector."};
inline constexpr Phrase too_much_shared{
    "The kernel at {place} has at least {bytes} of __shared__ variables. nvcc refuses more than "
    "{limit}."};
inline constexpr Phrase use_smaller_tiles{"Use smaller tiles."};

// What nothing wrote.
inline constexpr Phrase never_written{"{what}, which nothing has written"};
inline constexpr Phrase never_written_by_thread{"{what}, which this thread never wrote"};
inline constexpr Phrase shared_starts_undefined{
    "Shared memory starts out undefined. Every element that is read must be stored first, at the "
    "edges too."};
inline constexpr Phrase output_starts_undefined{"An output starts out undefined, not as zeros."};
inline constexpr Phrase memory_starts_undefined{
    "New memory is undefined, not zeros. Look at what is copied to it, and how many bytes."};
inline constexpr Phrase local_starts_undefined{"A local array starts out undefined, not as zeros."};
inline constexpr Phrase shared_is_missing{
    "Likely cause: __shared__ is missing. The threads meet at a barrier as if they shared the "
    "array, but each has its own."};
inline constexpr Phrase in_padding{
    "That is in the padding after a row: a row has {width}, and the next starts {pitch} on."};
inline constexpr Phrase steps_by_width{
    "Likely cause: the code steps from row to row by the width. It must step by the pitch, which "
    "is in bytes."};
inline constexpr Phrase copy_ignores_pitch{
    "{place} copies rows of {width} as one piece, but in the pitched allocation they start {pitch} "
    "apart."};
inline constexpr Phrase copy_with_pitch{
    "Likely cause: the copy does not know of the padding. cudaMemcpy2D takes a pitch for each "
    "side."};

// Advice.
inline constexpr Phrase leak{
    "The memory from {place} is never freed: each call allocates it again."};
inline constexpr Phrase free_when_done{"Give it to {function} when it has served."};
inline constexpr Phrase uncoalesced{
    "At {place}, a warp moves {moved} bytes of global memory to use {used}: the access is not "
    "coalesced."};
inline constexpr Phrase use_neighbouring_addresses{
    "Let threads with neighbouring threadIdx.x use neighbouring addresses."};
inline constexpr Phrase bank_conflict{
    "At {place}, {ways} threads of a warp use one bank of shared memory, so the access takes "
    "{ways} turns."};
inline constexpr Phrase use_neighbouring_words{
    "Let neighbouring threads use neighbouring words, or choose a row length that spreads them "
    "over the 32 banks. This is the access as written; gpulab profile counts it as compiled."};

}  // namespace gpulab::phrase
