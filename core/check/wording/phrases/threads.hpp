// Races, barriers, warps and streams.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// Races.
inline constexpr Phrase it{"it"};
inline constexpr Phrase shared_race{"A race on shared memory, at {location}."};
inline constexpr Phrase global_race{"A race on global memory, at {location}."};
inline constexpr Phrase nothing_orders_blocks{
    "Nothing orders the blocks of a launch. Give each element to one thread, or use an atomic or a "
    "second launch."};
inline constexpr Phrase same_index_in_blocks{
    "Likely cause: the index comes out the same for threads of different blocks. Nothing orders "
    "the blocks of a launch."};
inline constexpr Phrase same_index_in_threads{
    "Likely cause: the index comes out the same for several threads."};
inline constexpr Phrase no_barrier_between{
    "No barrier lies between the two, so either may come first."};
inline constexpr Phrase both_update{
    "Both threads read that element, change it and store it, so one's change can be lost. Give "
    "each thread an element or a variable of its own, or use an atomic."};
inline constexpr Phrase warps_are_not_in_step{
    "The two are in one warp, whose lanes need not run in step, though older textbooks count on "
    "it. They need __syncwarp() between them, or a shuffle in place of memory."};
inline constexpr Phrase shuffle_orders_nothing{
    "A shuffle or a vote lies between the two, but those pass values and do not order memory. "
    "__syncwarp() does."};
inline constexpr Phrase fence_makes_nobody_wait{
    "A fence lies between the two, but a fence makes no thread wait. A barrier does."};
inline constexpr Phrase plain_beside_atomic{
    "One is atomic and the other is not. An atomic is safe only against other atomics."};
inline constexpr Phrase peek_may_be_stale{
    "The plain read may get an old value. That is harmless only if the code can do with one."};
inline constexpr Phrase flag_may_be_seen_late{
    "The read may get the old value or the new one. That is harmless only if either will do, as "
    "with a flag that ends a search early."};
inline constexpr Phrase flag_needs_a_fence{
    "Volatile orders nothing else: a flag for other blocks needs a fence before it."};
inline constexpr Phrase blocks_store_alike{
    "At {place}, {first} and {second} both store to {location}, and so on for other elements."};
inline constexpr Phrase index_repeats_in_blocks{
    "Likely cause: the index is at fault. It gives different blocks the same elements, and leaves "
    "others to none."};
inline constexpr Phrase index_repeats_in_threads{
    "Likely cause: the index is at fault. It gives different threads the same elements, and leaves "
    "others to none."};

// Barriers and warps.
inline constexpr Phrase some_reach_barrier{
    "Only {arrived} of a block's {threads} threads reach the barrier at {place}."};
inline constexpr Phrase absent_returned{"Meanwhile {who} has returned."};
inline constexpr Phrase absent_ended{"Meanwhile {who} has gone past it and ended."};
inline constexpr Phrase absent_elsewhere{"Meanwhile {who} waits at the one at {place}."};
inline constexpr Phrase absent_on_same_line{
    "Meanwhile {who} waits at another on the same line, or at the same one through another call."};
inline constexpr Phrase all_must_reach_barrier{
    "Every thread of a block must reach each __syncthreads(). Put the condition around the work, "
    "not the barrier."};
inline constexpr Phrase undefined_but_works{
    "CUDA's guide leaves that undefined, though today's GPUs go on when whole warps take each "
    "branch."};
inline constexpr Phrase own_lane_left_out{
    "At {place}, {who} calls a warp function with the mask {mask}, which leaves out its own lane."};
inline constexpr Phrase mask_names_lanes{
    "The mask names the lanes that make the call: 0xffffffff for a whole warp."};
inline constexpr Phrase lanes_never_come{
    "At {place}, {who} waits in a warp function for the lanes {mask}, and some of them never make "
    "that call."};
inline constexpr Phrase move_out_of_condition{
    "Move the call out of the condition, or name only the lanes that make it."};
inline constexpr Phrase idle_source_lane{
    "At {place}, {who} shuffles from lane {lane}, which takes no part, and gets an undefined "
    "value."};
inline constexpr Phrase keep_warp_running{
    "Keep the whole warp running, and let the lanes that have no data give a neutral value."};

// Streams.
inline constexpr Phrase kernel_at{"the kernel {name} at {place}"};
inline constexpr Phrase copy_at{"the copy at {place}"};
inline constexpr Phrase call_at{"{function} at {place}"};
inline constexpr Phrase on_different_streams{
    "Nothing orders {later} after {earlier}: they are on different streams."};
inline constexpr Phrase on_different_gpus{
    "Nothing orders {later} after {earlier}: they are on different GPUs."};
inline constexpr Phrase both_write{"Both write {location}."};
inline constexpr Phrase later_reads{"The one reads and the other writes {location}."};
inline constexpr Phrase later_writes{"The one writes and the other reads {location}."};
inline constexpr Phrase order_of_streams{
    "Work runs in order only within a stream, or through an event that is recorded after the one "
    "and waited for before the other."};
inline constexpr Phrase event_replaced{
    "Likely cause: the event that stood for the earlier one is recorded again at {place}, before "
    "anything has waited for it. A wait covers only an event's latest record."};
inline constexpr Phrase staged_copy_outlasts{
    "Likely cause: a copy from pageable memory may still be under way when it returns, and only "
    "the default stream and blocking streams of its GPU wait for it."};
inline constexpr Phrase while_writing{"{what} while {operation} may still be writing it"};
inline constexpr Phrase while_reading{"{what} while {operation} may still be reading it"};
inline constexpr Phrase frees_in_use{
    "At {place}, {function} frees memory that {operation} may still be using."};
inline constexpr Phrase free_does_not_wait{
    "cudaFree does not wait for memory from cudaMallocAsync. Wait for its stream first, or use "
    "cudaFreeAsync."};
inline constexpr Phrase returns_too_soon{
    "The function returns while {operation} may still be writing {name}."};
inline constexpr Phrase output_changed_late{
    "Work was still running when the function returned: the output changed after that."};
inline constexpr Phrase no_wait_covers_it{
    "Launches and asynchronous copies return at once, and no wait of the host's covers this one."};

// Graphs.
inline constexpr Phrase no_edge_between{"No edge of the graph orders {later} after {earlier}."};
inline constexpr Phrase nodes_need_edges{
    "Nodes run in any order unless one depends on the other. In a capture, an edge comes from a "
    "stream's order or from an event."};

// Barriers of a grid, split barriers and asynchronous copies.
inline constexpr Phrase grid_sync_in_plain_launch{
    "At {place} the whole grid is to wait, but its launch is not a cooperative one."};
inline constexpr Phrase needs_cooperative_launch{
    "Only cudaLaunchCooperativeKernel makes sure that all blocks run at once."};
inline constexpr Phrase block_never_comes{
    "Blocks wait for the whole grid at {place}, and block {number} has ended."};
inline constexpr Phrase all_must_reach_grid_sync{
    "Every thread of the grid must get there, even one that has no work."};
inline constexpr Phrase too_few_arrive{
    "Threads of block {number} wait at {place}, and no other thread is left to arrive."};
inline constexpr Phrase look_at_expected_count{
    "Compare the count that the barrier or the group was made with, and the threads that arrive."};
inline constexpr Phrase copier_must_wait{
    "A barrier does not wait for an asynchronous copy. The thread that started it must commit it "
    "and wait for it."};

}  // namespace gpulab::phrase
