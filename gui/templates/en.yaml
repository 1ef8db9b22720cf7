# The form of a report. Copy this file, change it, and name it with --template. What a copy leaves out stays as it is here.
language: en

sections:
  - heading: Machine
    show: machine
  - heading: Method
    show: method
  - heading: Results
    show: [findings, table, charts, image]
  - heading: Profile
    show: profile
  - heading: Source
    show: source
  - heading: Notes
    show: notes

# Words in braces are filled in. A sentence with no text is left out.
sentences:
  title: "Lab report: {title}"
  title_of_several: Lab report
  byline: "{author}, {date}"
  method: >
    *Total* is the time from inputs in host memory to the result in host memory, copies included. *Kernel* is the time
    that the GPU computes, from a trace of separate calls with its cache flushed. Each figure is the median of repeated
    calls after a warm-up, with its 95% interval. The first and the last call are checked whole against a reference, and
    the others in part; a wrong result gets no time.
  profile: >
    A *request* is one warp's load or store, a *sector* is 32 bytes of global memory, and a *wavefront* is one pass
    through the banks of shared memory. An *estimate* is worked out from such counts, and is no measurement.
  machine: "{hardware}. {memory} of memory; {system}."
  profiled_on_emulator: Profiled on gpulab's emulator, with no GPU.
  profiled_on_gpu: Profiled on the {gpu}.
  peaks: "Measured {processor} peaks: {bandwidth} GB/s, {float} GFLOP/s in float and {double} in double."
  tensor_peak: Its tensor cores reach {half} GFLOP/s in half.
  compilers: "Compilers: {compilers}."
  fastest: At {settings} the fastest variant is {variant}, with a total of {time}.
  speedup: In total {variant} is {total} times as fast as {baseline}.
  best_cpu: >
    Against {cpu}, the fastest on the CPU in this run, the speedup of {gpu}, the fastest on the GPU, is {total} in total and {kernel}
    for its kernels alone.
  best_cpu_total: Against {cpu}, the fastest on the CPU in this run, the speedup of {gpu}, the fastest on the GPU, is {total} in total.
  gain: "The largest step from one rung to the next is from {below} to {variant}: {times} times in total."
  kernel_gain: "The largest step from one rung to the next is from {below} to {variant}: {times} times in kernel time."
  kernel: The kernel of {variant} is {kernel} times as fast as {baseline}; with the copies that becomes {total}.
  copies: In {variant} the copies take {share} of the total.
  peak: The highest rate is that of {variant}, {rate}, which is {share} of its processor's measured peak.
  crossover: The GPU wins in total time from {parameter} = {value}, where {gpu} beats {cpu}.
  exact: Every result equals the reference exactly.
  rounding: >
    The largest error is {absolute}, in {variant}. That is {relative} of the largest value, or {ulps} units in its last
    place: only rounding.
  differing: In {variant}, {share} of the elements differ from the reference, all where rounding can decide.
  image: The output of {variant} at {settings}.
  long_table: These are the first {shown} of {rows} rows; `gpulab show` prints all.
  unwritten: (Write this under the heading "{heading}" in your notes.)

# The labels and captions of charts and tables, by their English. zh.yaml lists them.
words: {}
