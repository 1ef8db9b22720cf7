// Outputs that are wrong.
#pragma once

#include "check/wording/text.hpp"

namespace gpulab::phrase {

// What is wrong, in a line.
inline constexpr Phrase element_unwritten{"{element} was never written"};
inline constexpr Phrase element_unchanged{"{element} is unchanged"};
inline constexpr Phrase element_is{"{element} is {value}, not {expected}"};
inline constexpr Phrase wrong_count{"{count} of {elements} elements is wrong",
                                    "{count} of {elements} elements are wrong"};
inline constexpr Phrase summary{"{first}; {count}."};
inline constexpr Phrase beyond_rounding{"The difference is more than rounding explains."};

// What was never written.
inline constexpr Phrase output_unwritten{"{name} was never written."};
inline constexpr Phrase output_unchanged{"{name} is unchanged: none of it was written."};
inline constexpr Phrase result_belongs_in{
    "The result must be in {name} when the function returns."};
inline constexpr Phrase no_kernel_launched{"No kernel was launched."};
inline constexpr Phrase nothing_copied_back{"Nothing was copied back from the GPU."};
inline constexpr Phrase follow_the_result{
    "Follow the result: which buffer does the kernel store to, and which one is read?"};
inline constexpr Phrase fraction_arrives{
    "Only {fraction} of {name} arrives: the first {count} of {elements} elements."};
inline constexpr Phrase half{"half"};
inline constexpr Phrase a_quarter{"a quarter"};
inline constexpr Phrase an_eighth{"an eighth"};
inline constexpr Phrase copies_a_count{
    "{place} copies {count} bytes, which is the number of elements."};
inline constexpr Phrase elements_for_bytes{
    "Likely cause: a size is given in elements where bytes are needed."};
inline constexpr Phrase last_unwritten{
    "{element} was never written: the last 1 of {elements} elements."};
inline constexpr Phrase tail_unwritten{
    "{element} and all after it were never written: the last {count} of {elements} elements."};
inline constexpr Phrase first_block_only{"{launch}, and only the first block's worth was written."};
inline constexpr Phrase lacks_block_index{
    "Likely cause: the index lacks blockIdx, so every block works on the same elements."};
inline constexpr Phrase block_index_cancels{
    "Likely cause: every block works on the same elements, so blockIdx does not reach the index. "
    "Work the index out by hand for the second block."};
inline constexpr Phrase launch_covers{"{launch}, which covers {count} elements."};
inline constexpr Phrase blocks_rounded_down{
    "Likely cause: the number of blocks is rounded down. It must be rounded up."};
inline constexpr Phrase grid_too_small{
    "Likely cause: each thread takes one element, and the grid has too few for this size."};
inline constexpr Phrase look_at_the_end{"Look at where the loop, the grid or the copy ends."};
inline constexpr Phrase last_rows{"the last {count} of {rows} rows"};
inline constexpr Phrase last_columns{"the last {count} of {columns} columns"};
inline constexpr Phrase rows_unwritten{"Whole rows of {name} were never written: {which}."};
inline constexpr Phrase columns_unwritten{"Whole columns of {name} were never written: {which}."};
inline constexpr Phrase launch_spans{"{launch}, which is {across} across and {down} down."};
inline constexpr Phrase axes_swapped{
    "Likely cause: the grid's x and y are swapped: the launch and the kernel disagree on which "
    "counts rows."};
inline constexpr Phrase grid_falls_short{
    "Likely cause: the grid is too small. Its size is rounded down, or comes from another side."};
inline constexpr Phrase gaps_unwritten{
    "{count} of {elements} elements was never written. The first gap is {length} from {element}.",
    "{count} of {elements} elements were never written. The first gap is {length} from {element}."};
inline constexpr Phrase look_at_the_index{
    "Work out the index by hand for that element: who should have written it?"};
inline constexpr Phrase left_by_gpus{
    "{whole} divided among {count} GPUs leaves {over} over, and so in every case."};
inline constexpr Phrase left_by_threads{
    "{whole} divided among {count} threads leaves {over} over, and so in every case."};
inline constexpr Phrase left_by_parts{
    "{whole} divided by {count} leaves {over} over, and so in every case."};
inline constexpr Phrase remainder_has_no_owner{
    "Likely cause: the work is cut in equal parts, rounded down, and the remainder belongs to "
    "none."};

// Wrong places and values.
inline constexpr Phrase one_input_twice{
    "{output} is what {used} in the place of {meant} would give."};
inline constexpr Phrase name_typed_twice{
    "Look for one name that is typed for the other, in a copy or in the arithmetic, and for two "
    "pointers to one place."};
inline constexpr Phrase inputs_swapped{
    "{output} is the right result for {first} and {second} the other way round."};
inline constexpr Phrase input_by_columns{
    "{output} is what {input} would give if it were stored column by column."};
inline constexpr Phrase row_and_column_exchanged{
    "Likely cause: its row and column are exchanged in an index."};
inline constexpr Phrase output_transposed{
    "{output} is the right result transposed: it is stored column by column."};
inline constexpr Phrase exchanged_in_store{
    "Likely cause: row and column are exchanged where it is written."};
inline constexpr Phrase holds_an_input{"{output} holds the values of {input}."};
inline constexpr Phrase follow_the_other_operand{
    "Look at which buffer is copied back, and at whether the other operand ever arrives."};
inline constexpr Phrase values_misplaced{
    "The values are in the wrong place: {element} holds what belongs in {other}, and so on."};
inline constexpr Phrase slice_misplaced{
    "Likely cause: a slice is read at one offset and written at another."};
inline constexpr Phrase index_off_by{"Likely cause: an index is off by {count}."};
inline constexpr Phrase all_too_large{"The wrong values are all {amount} too large."};
inline constexpr Phrase all_too_small{"The wrong values are all {amount} too small."};
inline constexpr Phrase look_for_constant{
    "Look for a constant or a step that accounts for that amount."};
inline constexpr Phrase all_scaled{"The wrong values are all {factor} times the right ones."};
inline constexpr Phrase look_for_factor{
    "Look for a factor, or for work that is done that many times."};
inline constexpr Phrase filled_bytes{
    "{place} sets every byte to {value}, which makes each element {element}."};
inline constexpr Phrase memset_sets_bytes{
    "Likely cause: cudaMemset fills bytes, not elements. It suits 0, and other values need a "
    "kernel or a copy."};
inline constexpr Phrase one_term{
    "Each sum in {output} has only term {term} of its {count}, counted from 0 along {input}."};
inline constexpr Phrase some_terms{
    "Each sum in {output} has only the terms {first} to {last} of its {count}, counted from 0 "
    "along {input}."};
inline constexpr Phrase no_terms_from{
    "Each sum in {output} lacks the terms from {first} on, of its {count}, counted from 0 along "
    "{input}."};
inline constexpr Phrase sum_restarts{
    "Likely cause: the sum starts again on the way, so only its last part counts. Look at where it "
    "is set to zero, and at = for +=."};
inline constexpr Phrase last_tile_dropped{
    "Likely cause: the number of steps is rounded down, so the last, shorter tile is left out."};
inline constexpr Phrase sum_ends_early{"Likely cause: the loop over the terms ends early."};
inline constexpr Phrase sum_starts_late{"Likely cause: the loop over the terms starts late."};
inline constexpr Phrase unset_values{
    "{output} holds the value that gpulab gives to variables that were never set."};
inline constexpr Phrase variable_unset{
    "Likely cause: a local variable, such as a sum, is used before it is given a value."};
inline constexpr Phrase few_digits{
    "The values are close, but only about {digits} digits are right. That is more than rounding in "
    "{type} explains."};
inline constexpr Phrase passes_through_float{"Likely cause: a value passes through a float."};
inline constexpr Phrase whole_numbers{"Every value in {name} is a whole number."};
inline constexpr Phrase look_for_zeros{
    "Look for a variable of an integer type, which drops fractions, and for a buffer that no "
    "kernel has stored to."};
inline constexpr Phrase passes_through_integer{
    "Likely cause: a value passes through an integer type, which drops its fraction."};
inline constexpr Phrase short_arithmetic{
    "Look for arithmetic in TF32, half or another short type, or a small term that is missing."};
inline constexpr Phrase not_finite{"{output} holds NaN or infinity."};
inline constexpr Phrase where_nan_comes_from{
    "NaN comes from a division of 0 by 0, from infinity less infinity, or from memory that nothing "
    "wrote, which gpulab fills "
    "with it."};
inline constexpr Phrase all_zeros{"{output} is all zeros."};

// From call to call.
inline constexpr Phrase same_answer_again{
    "The first call is right, and the second gives the same answer for new inputs."};
inline constexpr Phrase kept_from_before{
    "Likely cause: something is computed or copied only once, and kept."};
inline constexpr Phrase misses_a_change{
    "It is right on fresh inputs, and wrong when only a few of them change: {fault}."};
inline constexpr Phrase result_varies{"The result changes from call to call, on the same inputs."};
inline constexpr Phrase race_or_leftover{
    "That takes a race between threads, or a value that is left over from the call before."};
inline constexpr Phrase wrong_in_reverse{
    "It is right if the blocks of a kernel with atomics run from first to last. From last to "
    "first, {fault}."};
inline constexpr Phrase atomics_have_no_order{
    "A GPU runs blocks in any order. Atomics lose no update, but they do not say whose comes "
    "first."};
inline constexpr Phrase needs_zeros{
    "The result depends on what the output held before: it is right only if that was zeros."};
inline constexpr Phrase adds_to_output{
    "Likely cause: the code adds to the output and never sets it. An output starts out undefined."};
inline constexpr Phrase second_call_wrong{"The first call is right, and the second is not."};
inline constexpr Phrase look_for_statics{
    "Look for a static or global variable that keeps its value from the call before."};

// What the failing cases share.
inline constexpr Phrase only_several_gpus{"It is right with one GPU, and wrong only with several."};
inline constexpr Phrase only_several_threads{
    "It is right with one thread, and wrong only with several."};
inline constexpr Phrase look_at_division{
    "Look at how the work is divided, and for a variable that the threads share."};
inline constexpr Phrase exactly_not_multiple{
    "It is wrong exactly when {sizes} is no multiple of {divisor}."};
inline constexpr Phrase only_not_multiple{
    "It is wrong only when {sizes} is no multiple of {divisor}."};
inline constexpr Phrase look_at_last_part{
    "Look at what happens to the last part, which is shorter than {divisor}."};
inline constexpr Phrase only_not_square{
    "It is right for squares, where {first} = {second}, and wrong only for other shapes."};
inline constexpr Phrase look_for_exchange{
    "Look for a place where {first} and {second} are exchanged."};
inline constexpr Phrase only_large{
    "It is right up to {case}, and wrong in every larger case that was tried."};
inline constexpr Phrase only_with_more_launches{
    "It is right at every smaller size that was tried, where it makes fewer launches."};
inline constexpr Phrase only_classic{
    "It is right at every smaller size that was tried. Sizes like this one can overflow an int, "
    "and outgrow a fixed grid."};

}  // namespace gpulab::phrase
