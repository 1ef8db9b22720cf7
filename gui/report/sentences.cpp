#include "report/sentences.hpp"

#include "base/translation.hpp"

namespace gpulab {

const GapValues& report_sentences() {
  static const GapValues sentences = {
      {"title", msgid("Lab report: {title}")},
      {"title_of_several", msgid("Lab report")},
      {"byline", "{author}, {date}"},  // only where a template asks for it
      {"method",
       msgid("*Total* is the time from inputs in host memory to the result in host memory, copies "
             "included. *Kernel* is the time that the GPU computes, from a trace of separate calls "
             "with its cache flushed. Each figure is the median of repeated calls after a warm-up, "
             "with its 95% interval. The first and the last call are checked whole against a "
             "reference, and the others in part; a wrong result gets no time.")},
      {"profile", msgid("A *request* is one warp's load or store, a *sector* is 32 bytes of global "
                        "memory, and a *wavefront* is one pass through the banks of shared memory. "
                        "An *estimate* is worked out from such counts, and is no measurement.")},
      {"machine", msgid("{hardware}. {memory} of memory; {system}.")},
      {"profiled_on_emulator", msgid("Profiled on gpulab's emulator, with no GPU.")},
      {"profiled_on_gpu", msgid("Profiled on the {gpu}.")},
      {"peaks", msgid("Measured {processor} peaks: {bandwidth} GB/s, {float} GFLOP/s in float and "
                      "{double} in double.")},
      {"tensor_peak", msgid("Its tensor cores reach {half} GFLOP/s in half.")},
      {"compilers", msgid("Compilers: {compilers}.")},
      {"fastest", msgid("At {settings} the fastest variant is {variant}, with a total of {time}.")},
      {"speedup", msgid("In total {variant} is {total} times as fast as {baseline}.")},
      {"best_cpu",
       msgid("Against {cpu}, the fastest on the CPU in this run, the speedup of {gpu}, the fastest "
             "on the GPU, is {total} in total and {kernel} for its kernels alone.")},
      {"best_cpu_total", msgid("Against {cpu}, the fastest on the CPU in this run, the speedup of "
                               "{gpu}, the fastest on the GPU, is {total} in total.")},
      {"gain", msgid("The largest step from one rung to the next is from {below} to {variant}: "
                     "{times} times in total.")},
      {"kernel_gain", msgid("The largest step from one rung to the next is from {below} to "
                            "{variant}: {times} times in kernel time.")},
      {"kernel", msgid("The kernel of {variant} is {kernel} times as fast as {baseline}; with the "
                       "copies that becomes {total}.")},
      {"copies", msgid("In {variant} the copies take {share} of the total.")},
      {"peak", msgid("The highest rate is that of {variant}, {rate}, which is {share} of its "
                     "processor's measured peak.")},
      {"crossover",
       msgid("The GPU wins in total time from {parameter} = {value}, where {gpu} beats {cpu}.")},
      {"exact", msgid("Every result equals the reference exactly.")},
      {"rounding", msgid("The largest error is {absolute}, in {variant}. That is {relative} of the "
                         "largest value, or {ulps} units in its last place: only rounding.")},
      {"differing", msgid("In {variant}, {share} of the elements differ from the reference, all "
                          "where rounding can decide.")},
      {"image", msgid("The output of {variant} at {settings}.")},
      {"long_table",
       msgid("These are the first {shown} of {rows} rows; `gpulab show` prints all.")},
      {"unwritten", msgid("(Write this under the heading \"{heading}\" in your notes.)")},
  };
  return sentences;
}

}  // namespace gpulab
