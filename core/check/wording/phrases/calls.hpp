// Launches and other calls to CUDA, and the ways in which a function fails to return.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// Launches.
inline constexpr Phrase blocks{"{count} block", "{count} blocks"};
inline constexpr Phrase threads{"{count} thread", "{count} threads"};
inline constexpr Phrase grid_of{"{sides} blocks"};
inline constexpr Phrase block_of{"{sides} threads"};
inline constexpr Phrase launched{"{place} launched {grid} of {block}"};
inline constexpr Phrase the_code{"The code"};
inline constexpr Phrase sentence{"{text}."};
inline constexpr Phrase launch_refused{
    "{launch}, which CUDA refuses: {error}. The kernel never ran."};
inline constexpr Phrase no_blocks{
    "A grid needs at least one block. An integer division rounds down, and an empty slice needs no "
    "launch."};
inline constexpr Phrase must_be_resident{
    "All blocks of a cooperative launch must fit the GPU at once, and no GPU holds so many."};
inline constexpr Phrase no_threads{"A block needs at least one thread."};
inline constexpr Phrase too_many_threads{
    "A block has at most 1,024 threads, and this one has {count}."};
inline constexpr Phrase blocks_come_first{
    "Likely cause: the two are swapped. The number of blocks comes first between <<< and >>>."};
inline constexpr Phrase over_launch_bounds{
    "The kernel's __launch_bounds__ allow {count} threads in a block."};
inline constexpr Phrase block_too_deep{"A block has at most 64 threads along z."};
inline constexpr Phrase grid_too_long{
    "A grid has at most 65,535 blocks along {axis}, and this one has {count}. Only x goes "
    "further."};
inline constexpr Phrase grid_too_wide{"A grid has at most 2,147,483,647 blocks along x."};
inline constexpr Phrase shared_over_limit{
    "It asks for {dynamic} of dynamic shared memory, and the limit is {limit}."};
inline constexpr Phrase shared_sum_over_limit{
    "Its static and dynamic shared memory count together: {static} and {dynamic}, against a limit "
    "of {limit}."};
inline constexpr Phrase other_launch_limits{
    "Its shape is within CUDA's limits. A launch also fails for too many registers or too much "
    "shared memory, or its launch bounds."};
inline constexpr Phrase ask_for_last_error{"cudaGetLastError() after a launch tells of this."};
inline constexpr Phrase host_calls_gpu_code{"At {place}, the host calls GPU code like a function."};
inline constexpr Phrase start_with_brackets{
    "A kernel is started with kernel<<<blocks, threads>>>(arguments)."};
inline constexpr Phrase kernel_calls_kernel{"At {place}, a kernel calls another like a function."};
inline constexpr Phrase call_device_functions{"A kernel may call __device__ functions."};

inline constexpr Phrase host_frees_cudas{"At {place}, free or delete is given {buffer}."};
inline constexpr Phrase freed_only_by{"Such memory is given back only with {function}."};

// Textures.
inline constexpr Phrase no_such_texture{
    "At {place}, {thread} uses a texture or a surface that does not exist."};
inline constexpr Phrase life_of_a_texture{
    "One must be created or bound before the launch, and not destroyed until after it."};
inline constexpr Phrase outside_surface{"At {place}, {thread} goes outside a surface."};
inline constexpr Phrase surface_x_is_bytes{
    "Compare its coordinates with the array's size. A surface counts x in bytes."};

inline constexpr Phrase windows_path{
    "At {place} it opens {path}, on a Windows drive. What it writes there is thrown away."};
inline constexpr Phrase name_a_file_without_a_drive{
    "On Linux that fopen returns a null pointer. Name the file without the drive."};

// Clocks.
inline constexpr Phrase times_mean_nothing{
    "It takes a time at {place}. Times on the emulator mean nothing: measure on a GPU."};
inline constexpr Phrase clock_read_early{
    "The clock is read at {place}, and nothing has waited for {work} to end."};
inline constexpr Phrase times_only_the_launch{
    "The time since {start} leaves that work out, since it is only queued. If it is meant to be "
    "timed, wait for it first."};
inline constexpr Phrase queued_directive{"the async directive at {place}"};
inline constexpr Phrase event_read_early{
    "At {place} the time of the event from {recorded} is asked for, and nothing has waited for "
    "that event."};
inline constexpr Phrase event_is_not_ready{
    "While the GPU has not reached it, the call fails and gives no time. cudaEventSynchronize "
    "waits."};

// Other calls.
inline constexpr Phrase call_failed{"At {place}, {function} failed: {error}."};
inline constexpr Phrase check_every_call{
    "Check what every CUDA call returns. CUDA_CHECK in <gpulab/cuda_check.hpp> does."};
inline constexpr Phrase no_address{
    "At {place}, {function} is given the value of a pointer that has none yet."};
inline constexpr Phrase address_of_pointer{
    "At {place}, {function} is given the address of a pointer to {name}, and not {name} itself."};
inline constexpr Phrase takes_the_pointer{
    "cudaMalloc takes a pointer's address, since it changes the pointer. A copy takes the "
    "pointer."};
inline constexpr Phrase calls_hosts_function{
    "At {place}, {who} calls through a pointer to a function that the host's code took."};
inline constexpr Phrase function_is_a_stand_in{
    "Such a pointer means nothing on the GPU. Pass an object with a __device__ operator(), or make "
    "the function a template's argument."};
inline constexpr Phrase variable_unset_on_gpu{
    "{place} sets {name} on GPU {set}. Kernels also run on GPU {other}, where this call never set "
    "it."};
inline constexpr Phrase each_gpu_has_its_own{
    "Each GPU has its own copy of a __constant__ or __device__ variable."};
inline constexpr Phrase slices_overlap{
    "At {place}, GPU {first} and GPU {second} both copy their result to {location}."};
inline constexpr Phrase look_at_slices{
    "The slices overlap. Work out where each starts and ends, for this case."};
inline constexpr Phrase wrong_direction{
    "At {place}, {function} is told {kind}, but its destination is in {to} memory and its source "
    "in {from} memory."};
inline constexpr Phrase space_gpu{"GPU"};
inline constexpr Phrase direction_is_reversed{
    "Either the direction or the order is the wrong way round. The destination comes first, as in "
    "memcpy."};
inline constexpr Phrase look_at_both_pointers{
    "Look at both pointers: which is the host's, and which came from cudaMalloc?"};
inline constexpr Phrase frees_again{
    "At {place}, {function} is given memory that was freed already, at {freed}."};
inline constexpr Phrase frees_callers{
    "At {place}, {function} is given {name}, which belongs to the caller."};
inline constexpr Phrase frees_foreign{
    "At {place}, {function} is given a pointer that it did not allocate."};
inline constexpr Phrase free_each_once{
    "Free each allocation once: cudaMalloc's with cudaFree, and cudaMallocHost's with "
    "cudaFreeHost."};
inline constexpr Phrase stream_destroyed{"{place} uses a stream that was destroyed."};
inline constexpr Phrase stream_never_created{"{place} uses a stream that was never created."};
inline constexpr Phrase life_of_a_stream{
    "A stream can be used from its cudaStreamCreate to its cudaStreamDestroy."};
inline constexpr Phrase default_stream_destroyed{
    "{place} destroys the default stream, 0, which CUDA refuses."};
inline constexpr Phrase stream_never_stored{
    "Look at whether cudaStreamCreate stored its stream in this variable, or in a copy of it."};
inline constexpr Phrase stream_of_other_gpu{
    "{place} launches on a stream of GPU {owner} while GPU {device} is current."};
inline constexpr Phrase stream_has_an_owner{
    "A stream belongs to the GPU that was current when it was created."};
inline constexpr Phrase blas_no_handle{
    "At {place}, cuBLAS is given a handle that was never created, or was destroyed."};
inline constexpr Phrase blas_create{"cublasCreate makes one."};
inline constexpr Phrase blas_leading{
    "At {place}, {function} refuses ld{matrix} = {leading}: as it is told, that matrix has {rows} "
    "rows."};
inline constexpr Phrase blas_is_column_major{
    "cuBLAS is column-major: a leading dimension is the distance from one column to the next."};
inline constexpr Phrase blas_matrix_elsewhere{
    "At {place}, the operand {matrix} of {function} is not in the memory of the handle's GPU."};
inline constexpr Phrase blas_pass_copy{"Pass its copy on that GPU."};
inline constexpr Phrase blas_scalars_on_device{
    "At {place}, alpha, beta or the result is in the GPU's memory, while the handle is in host "
    "pointer mode."};
inline constexpr Phrase blas_scalars_on_host{
    "At {place}, alpha, beta or the result is in the host's memory, while the handle is in device "
    "pointer "
    "mode."};
inline constexpr Phrase blas_pointer_mode{
    "cublasSetPointerMode says on which side cuBLAS reads them. A new handle reads them on the "
    "host."};
inline constexpr Phrase gpu_stopped{"The GPU stopped with an error: {error}."};
inline constexpr Phrase illegal_access{
    "That is host memory, freed memory, or far outside a buffer. --sanitize finds the line."};

// Not returning.
inline constexpr Phrase assertion_fails{"At {place}, {who} fails an assertion: {condition}"};
inline constexpr Phrase calls_trap{"At {place}, {who} calls __trap()."};
inline constexpr Phrase thread_runs_on{
    "It ran past the time limit: after {steps} steps {who} was still running, at {place}."};
inline constexpr Phrase host_runs_on{
    "It ran past the time limit: after {steps} steps the host code was still running, at {place}."};
inline constexpr Phrase host_goes_round{
    "It would run past any time limit: at {place} the host code goes round a loop in which nothing "
    "changes."};
inline constexpr Phrase thread_goes_round{
    "It would run past any time limit: at {place}, {who} goes round a loop in which nothing "
    "changes."};
inline constexpr Phrase host_calls_on{
    "It ran past the time limit: after {calls} calls to CUDA the host code was still running, at "
    "{place}."};
inline constexpr Phrase timed_out{"It ran past the time limit of {seconds} s"};
inline constexpr Phrase loop_never_ends{"Likely cause: the loop's condition never turns false."};
inline constexpr Phrase look_at_the_loop{
    "Look at the loop around that line: its condition, its step, and anything that it waits for."};
inline constexpr Phrase called_exit{"It called exit({status}) instead of returning"};
inline constexpr Phrase must_return{
    "The function must return. If it gave up on an error, what it printed may say why."};
inline constexpr Phrase stack_overflow{
    "Stack overflow: it needs more than the {size} MiB that a stack has"};
inline constexpr Phrase large_arrays_on_heap{
    "A stack is used up by a large local array, or by recursion without end. Put large arrays on "
    "the heap."};
inline constexpr Phrase killed{"It was killed, as happens when memory runs out"};
inline constexpr Phrase broke_connection{"It broke the connection to gpulab"};
inline constexpr Phrase crashed{"It crashed ({signal})"};
inline constexpr Phrase ended_at{"{ending}, at {place}."};
inline constexpr Phrase outside_function{
    "That was outside the function: in the constructor of a global variable, or in memory that an "
    "earlier call overwrote."};
inline constexpr Phrase divided_by_zero{"Likely cause: an integer is divided by zero."};
inline constexpr Phrase aborted{
    "That is a failed assertion, an exception that nothing catches, or a damaged heap. What it "
    "printed may say which."};
inline constexpr Phrase null_pointer{"Likely cause: a null pointer."};
inline constexpr Phrase bad_address{
    "The address is in no buffer. Look at the indices and pointers on that line."};

}  // namespace gpulab::phrase
