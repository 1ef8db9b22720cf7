// OpenMP, OpenACC and the host's threads.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// Who, and what.
inline constexpr Phrase host_thread{"thread {number}"};
inline constexpr Phrase team_number{"team {number}"};
inline constexpr Phrase task_from{"the task from {place}"};
inline constexpr Phrase another_task_from{"another task from {place}"};
inline constexpr Phrase the_device{"the device"};
inline constexpr Phrase region_at{"the region at {place}"};
inline constexpr Phrase removal_at{"the removal of data at {place}"};
inline constexpr Phrase in_queue{"{operation} in queue {number}"};
inline constexpr Phrase in_default_queue{"{operation} in the default queue"};
inline constexpr Phrase one_iteration{"one iteration"};
inline constexpr Phrase later_iteration{"a later one"};
inline constexpr Phrase one_gang_of_two{"one gang"};
inline constexpr Phrase another_gang{"another"};
inline constexpr Phrase some_element_of{"an element of {name}"};
inline constexpr Phrase memory_from{"the memory from {place}"};
inline constexpr Phrase some_memory{"memory that has no name here"};
inline constexpr Phrase a_thread{"a thread"};
inline constexpr Phrase the_first{"the earlier one"};
inline constexpr Phrase the_second{"the later one"};

// Races.
inline constexpr Phrase race_on{"A race on {what}."};
inline constexpr Phrase race_in_loop{
    "A race on {what}, between iterations of the loop at {place}."};
inline constexpr Phrase race_of_gangs{"A race on {what}, between gangs of the region at {place}."};
inline constexpr Phrase value_is_carried{
    "The loop at {place} is declared parallel, but {what} carries a value from one iteration to "
    "another."};
inline constexpr Phrase stores_are_alike{
    "Both store the same value. That is a race all the same, though it seldom does harm; an atomic "
    "write or a reduction is safe."};
inline constexpr Phrase needs_reduction{
    "Each reads {name}, changes it and stores it, so changes can be lost. If it gathers a sum or "
    "the like, it needs a `reduction` clause. If its running value is used, work that out from the "
    "index instead."};
inline constexpr Phrase needs_private{
    "Likely cause: {name} is meant to be private, but a variable from outside the region is "
    "shared. "
    "Declare it inside, or name it in `private`."};
inline constexpr Phrase variable_is_shared{
    "A variable from outside the region is shared. If each needs its own {name}, declare it "
    "inside, or name it in `private`."};
inline constexpr Phrase scratch_is_shared{
    "If each needs its own {name}, declare it inside the loop, or name it in `private`."};
inline constexpr Phrase buffer_is_shared{
    "If each needs a buffer of its own, allocate {name} inside the region. `private` and "
    "`firstprivate` copy only a pointer, and not what it points to."};
inline constexpr Phrase reduction_ends_unordered{
    "Each thread adds its share to the reduction's variable as it leaves the loop at {place}. "
    "Other uses of it need a barrier between, and only one thread may set it."};
inline constexpr Phrase copy_reads_too_much{
    "That is harmless only if the copy's value for that element is never used."};
inline constexpr Phrase may_only_be_slow{
    "It may also be only slow: a region, a barrier or a lock in an inner loop costs far more than "
    "the loop's work."};
inline constexpr Phrase iterations_update_one_element{
    "Both read that element, change it and store it, so one's change can be lost. Share out only "
    "loops whose iterations have elements of their own, or use a reduction or an atomic."};
inline constexpr Phrase iterations_store_one_element{
    "Either store may come last. Each iteration needs a place of its own: look at the index."};
inline constexpr Phrase collapse_shares_inner_loops{
    "With collapse({count}), the iterations of all {count} loops are shared out, those of the "
    "innermost too."};
inline constexpr Phrase iterations_must_be_independent{
    "A parallel loop's iterations run in any order, and at the same time. A loop in which one "
    "needs "
    "what another has done must stay sequential."};
inline constexpr Phrase nowait_drops_barrier{
    "Likely cause: `nowait` at {place} takes away the barrier after that loop, so a thread goes on "
    "while others are still in it."};
inline constexpr Phrase gangs_never_wait{
    "Gangs never wait for each other, not even between two loops, and each runs the code outside "
    "the loops. Work that must come later needs a region of its own."};
inline constexpr Phrase gangs_share_mapped_scalar{
    "A variable in a data clause is one for all gangs, and they never wait for each other. If each "
    "needs its own {name}, declare it inside the loop."};
inline constexpr Phrase gangs_meet_at_one_element{
    "Look at the index. Each gang runs the code outside the loops, and has its own copy of a "
    "scalar such as a counter."};
inline constexpr Phrase task_sees_later_value{
    "A task reads a shared variable when it runs, and not when it is made. To keep the value of "
    "that moment, name {name} in `firstprivate`; to wait for the task, use `taskwait`."};
inline constexpr Phrase may_be_a_temporary{
    "If each iteration is meant to start its own {name} afresh, declare it inside the loop. If it "
    "gathers a maximum or the like, use `reduction`."};
inline constexpr Phrase only_last_share_counts{
    "Look at where the sum is set to zero, and at whether the threads' shares of it are added up, "
    "as `reduction` does."};
inline constexpr Phrase teams_never_wait{
    "Teams share no barrier, lock or critical section. Only atomics and reductions are safe "
    "between "
    "them."};
inline constexpr Phrase nothing_orders_tasks{
    "No taskwait, taskgroup, barrier or dependence puts the two in order. `depend` orders two "
    "tasks of one parent, and only if one has `out` or `inout` for the variable."};
inline constexpr Phrase nothing_orders_threads{
    "No barrier, lock or critical section puts the two in order, so either may come first."};
inline constexpr Phrase waits_at_barrier{
    "A thread waits for ever at the barrier at {place}: not all the threads of its team come "
    "there."};
inline constexpr Phrase waits_for_lock{
    "A thread waits for ever at {place}, for a lock that is never given up."};
inline constexpr Phrase waits_for_ever{
    "Every thread waits, and none can go on. One is at {place}."};
inline constexpr Phrase all_must_reach_omp_barrier{
    "Every thread of a team must reach each barrier, and each `for` and `single`, in the same "
    "order."};
inline constexpr Phrase look_at_locks{
    "Look for a lock that is taken twice or not given back, or for two that are taken in either "
    "order."};

// Queues.
inline constexpr Phrase nothing_orders_operations{"Nothing orders {later} after {earlier}."};
inline constexpr Phrase host_frees_in_use{
    "At {place}, the host frees {what} while {operation} may still be using it."};
inline constexpr Phrase second_removes_it{"At {place}, the later one removes it from the device."};
inline constexpr Phrase queues_are_independent{
    "Work runs in order only within one queue. Put both in the same one, or `wait` for the first."};
inline constexpr Phrase plain_directive_does_not_wait{
    "A directive without `async` does not wait for the queues, and neither does the end of a data "
    "region. A `wait` before it does."};
inline constexpr Phrase async_returns_at_once{
    "A directive with `async` returns at once, and no `wait` of the host's covers this one."};

// Copies that are unset, stale or lost.
inline constexpr Phrase own_copy_of{"its private copy of {what}, which nothing has set"};
inline constexpr Phrase devices_copy_unset{"{what}, which nothing has set on the device"};
inline constexpr Phrase private_starts_unset{
    "`private` at {place} makes a new variable with no value. It does not inherit the one from "
    "outside, as `firstprivate` does."};
inline constexpr Phrase mapped_without_copy{
    "Likely cause: the clause at {place} makes room on the device, but does not copy the host's "
    "values there."};
inline constexpr Phrase device_memory_starts_unset{"The memory from {place} starts with no value."};
inline constexpr Phrase device_reads_stale{
    "At {place}, the device reads its copy of {what}, but the host has changed its own since, at "
    "{write}."};
inline constexpr Phrase host_reads_stale{
    "At {place}, the host reads its copy of {what}, but the device has changed its own since, at "
    "{write}."};
inline constexpr Phrase copy_overwrites_host{
    "The copy back at {place} overwrites {what}, which the host wrote at {write}, with the "
    "device's "
    "older value."};
inline constexpr Phrase mapped_at{"{place} put {section} on the device."};
inline constexpr Phrase clause_found_it_present{
    "Likely cause: the clause at {place} copies nothing, since the data is present already. An "
    "update always copies."};
inline constexpr Phrase needs_update{
    "The two sides have a copy each. While the data stays on the device, only `{directive}` brings "
    "this one up to date."};
inline constexpr Phrase never_copied_back{
    "{what} is computed on the device, at {write}, and never copied back."};
inline constexpr Phrase host_then_reads{"At {place}, the host then uses its own, older value."};
inline constexpr Phrase removed_without_copy{"{place} removes it without a copy."};
inline constexpr Phrase still_on_device{"It is still there when the function returns."};
inline constexpr Phrase last_update_copied{"The last update, at {place}, copied {section}."};
inline constexpr Phrase acc_copies_nothing_back{
    "Likely cause: no clause asks for it to be copied to the host. `copyin`, `create` and `delete` "
    "copy nothing back."};
inline constexpr Phrase omp_copies_nothing_back{
    "Likely cause: no clause asks for it to be copied to the host. `to`, `alloc` and `release` "
    "copy nothing back."};
inline constexpr Phrase updates_leave_it_out{
    "Compare what the updates cover with what is computed, for this case."};
inline constexpr Phrase entered_twice{
    "Likely cause: the data is entered again at {again}, so the clause at {place} only lowers its "
    "reference count. It copies only when the count reaches 0."};
inline constexpr Phrase held_by_outer_region{
    "Likely cause: the clause at {place} copies nothing, since the data stays present after it. "
    "Only "
    "the clause that removes the data copies, or an update."};
inline constexpr Phrase scalar_is_lost{
    "The region at {place} changes {name}, but at {read} the host reads the value from before."};
inline constexpr Phrase scalars_are_firstprivate{
    "Each gang has changed only a copy of its own, since {name} is in no `reduction` or `copy` "
    "clause."};
inline constexpr Phrase assigns_own_copy{
    "No value comes back from {construct}: it assigns only to its own copy of {name}. At {read}, "
    "the original is read."};
inline constexpr Phrase target_copies_scalars{
    "A scalar is firstprivate in a target region, unless the `target` directive itself maps it, as "
    "`map(tofrom: {name})` does."};
inline constexpr Phrase task_copies_locals{
    "A variable that the whole team does not share is firstprivate in a task. Name {name} in "
    "`shared`, and wait for the task before it is read."};
inline constexpr Phrase host_reads_unset{
    "At {read}, the host reads a value that nothing has set. The copy at {copy} brought it from "
    "the device, and the first such value is in {what}."};
inline constexpr Phrase whole_section_comes_back{
    "All of a section is copied back, also what the device has not written, such as a border. To "
    "keep the host's values there, copy them in first."};

// Data that is not there.
inline constexpr Phrase outside_section{
    "{what}, outside {section}, which {place} put on the device"};
inline constexpr Phrase section_too_short{
    "Likely cause: the section is shorter than what the code uses. It is written [first:length], "
    "in "
    "elements."};
inline constexpr Phrase not_on_device{"{what}, which is not on the device"};
inline constexpr Phrase clause_is_implied{
    "nvc may add that clause by itself, and with -gpu=managed it needs none, so the run went on. "
    "Built by GCC, the region would fault."};
inline constexpr Phrase needs_data_clause{
    "A region sees only what a data clause has put there. For a pointer the clause must give the "
    "range, as in p[0:n]."};
inline constexpr Phrase present_on_other_device{
    "It is on device {other}, and this runs on device {device}. Each has memory of its own."};
inline constexpr Phrase clause_needs_present{
    "{place} needs {section} on the device, and it is not there."};
inline constexpr Phrase look_at_data_regions{
    "Look at which data region or `enter data` is meant to hold it at this point."};
inline constexpr Phrase partly_present{
    "{place} names {section}, of which only a part is on the device: {present}, from {other}."};
inline constexpr Phrase section_must_be_inside{
    "It must lie all inside what is present, or all outside."};
inline constexpr Phrase section_beyond_array{
    "{place} names {section}, but the array has {elements}."};
inline constexpr Phrase section_is_negative{"{place} names {section}, whose length is negative."};
inline constexpr Phrase second_is_a_length{
    "A section is written [first:length], in elements. The second number is not its end."};
inline constexpr Phrase routines_take_bytes{
    "A routine such as acc_copyin takes bytes, and not elements."};
inline constexpr Phrase deviceptr_is_hosts{
    "{place} says that {name} is a device's address, but it is the host's."};
inline constexpr Phrase where_device_addresses_come_from{
    "A device's address comes from `host_data use_device`, acc_deviceptr or acc_malloc."};
inline constexpr Phrase freed_while_present{
    "At {freed}, the host frees {section} while it is still on the device. {place} then enters "
    "data again."};
inline constexpr Phrase exit_before_free{
    "The runtime takes the old copy for whatever gets that address next. Remove the data from the "
    "device before it is freed."};
inline constexpr Phrase remove_when_done{
    "Free it, or remove it from the device, when the work is done."};
inline constexpr Phrase gcc_lacks_some{
    "That is GCC's answer, and GCC builds the task here. It lacks some of OpenACC that nvc++ has."};
inline constexpr Phrase no_such_device{
    "{place} asks for device {number}, but the last one is {last}."};
inline constexpr Phrase devices_count_from_zero{
    "Ask how many there are. They are numbered from 0."};

// Who did the work.
inline constexpr Phrase every_thread_does_all{
    "Every thread of the region at {place} does all of the work: each makes the same stores to "
    "{name}."};
inline constexpr Phrase every_gang_does_all{
    "Every gang of the region at {place} does all of the work: each makes the same stores to "
    "{name}."};
inline constexpr Phrase parallel_needs_for{
    "Likely cause: `for` is missing. `parallel` only starts threads, and each runs the whole "
    "block."};
inline constexpr Phrase tasks_need_single{
    "Likely cause: every thread makes all of the tasks. One is enough to make them, in `single`; "
    "the team then shares them."};
inline constexpr Phrase inner_region_repeats{
    "Likely cause: each thread starts a parallel region of its own, which does the whole loop. "
    "Inside a region, `for` alone shares a loop."};
inline constexpr Phrase all_under_lock{
    "The result is right, but the threads take turns at it: {share} of the accesses are made in "
    "the lock or the section at {place}."};
inline constexpr Phrase lock_only_what_is_shared{
    "Only one thread at a time is in there. Keep in it only what the threads really share."};
inline constexpr Phrase one_iteration_has_all{
    "Even in the largest case, one iteration of the loop at {place} has nearly all of the work, so "
    "only one thread is busy."};
inline constexpr Phrase make_smaller_pieces{"Smaller pieces would give every thread some."};
inline constexpr Phrase parallel_needs_loop{
    "`parallel` only starts gangs, and `serial` has one thread. A loop is shared among gangs only "
    "by a `loop` directive that is not `seq`."};
inline constexpr Phrase team_of_one{
    "The result is right, but one thread computes it: the region at {place} has a team of one."};
inline constexpr Phrase look_at_team_size{"Look at `num_threads` and omp_set_num_threads."};
inline constexpr Phrase one_thread_does_most{
    "The result is right, but one thread does {share} of the work, with {threads} threads to share "
    "it."};
inline constexpr Phrase look_at_what_is_shared{
    "Look at what lies outside the parallel region, or in `single` or `master`, and at whether the "
    "shared loop has iterations for all."};
inline constexpr Phrase region_is_sequential{
    "The result is right, but one thread of the device computes it: the region at {place} runs its "
    "loops in sequence."};
inline constexpr Phrase directive_is_ignored{
    "Likely cause: the compiler does not know the directive at {place}, and ignores it. Check its "
    "spelling."};
inline constexpr Phrase team_size_outside{
    "At {place}, omp_get_num_threads() is called outside the parallel region, where it gives 1."};

}  // namespace gpulab::phrase
