// The things that several rules speak of.
#pragma once

#include "check/diagnose/rules.hpp"

namespace gpulab {

// "thread (3, 1) of block 2"
Text thread_text(const evidence::ThreadId& thread);
// "At cuda.cu:5, thread 1 of block 0 reads <what>."
Text access_text(const evidence::Access& access, const Text& what, const Scene& scene);
// "x", "the shared variable tile", or "the 2,056 bytes of device memory from cuda.cu:12"
Text buffer_text(const evidence::Buffer& buffer, const Scene& scene);
// "x[3]", or "byte 24 of" and the above
Text location_text(const evidence::Location& location, const Scene& scene);
// "x[257], past the end of its 257 elements"
Text outside_text(const std::string& name, std::int64_t element, std::size_t elements);
// "cuda.cu:17 launched 1 block of 256 threads"
Text launch_text(const evidence::Launch& launch, const Scene& scene);
// "the kernel add at cuda.cu:17"
Text operation_text(const evidence::Operation& operation, const Scene& scene);
// Says which launch came last, and takes its line. That is all that a real GPU tells of the place.
Diagnosis at_last_launch(Diagnosis diagnosis, const Scene& scene);
// "z[3] is 1.5, not 2; 7 of 257 elements are wrong."
Text summary_of(const Comparison& output);

// Whether one of the lab's buffers has this many bytes.
bool is_size_of_a_buffer(std::size_t bytes, const Problem& problem);
// Whether one has this many elements, and none this many bytes.
bool is_count_of_elements(std::size_t bytes, const Problem& problem);

// Whether nearly all the wrong values fit a guess, and there are too many for chance. It asks no
// more than `most` of them.
bool explains(const Comparison& output, const std::function<bool(std::size_t)>& fits,
              std::size_t most = SIZE_MAX);
// The same for the guess that the output is right for these other inputs.
bool fits_other_inputs(const Scene& scene, const BufferViews& views);

}  // namespace gpulab
