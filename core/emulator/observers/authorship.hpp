// Who wrote the outputs: the GPU, or the host's own code.
//
// It watches a few hundred elements of each, evenly spaced. One that changes while a kernel runs,
// or that a copy from the GPU lands on, is the GPU's. One that changes between operations is the
// host's, by whatever library or thread. So no store needs a hook, and a token element counts for
// no more than it is.
#pragma once

#include "emulator/observers/transfers.hpp"

namespace gpulab::emulator {

class Authorship {
 public:
  void watch(const Region& output);
  void note_input(const Region& input) { inputs_.push_back({input.start, input.bytes}); }
  // cudaDeviceReset frees them.
  void forget_outputs_on_gpu();

  // Before each operation.
  void credit_changes_to_host();
  // After a kernel or a library's call, which has shown this many bytes to the host.
  void credit_changes_to_gpu(std::size_t bytes_shown);
  // After a copy. A region is null for memory that CUDA does not know.
  void note_copy(const Extent& to, const Region* to_region, const Extent& from,
                 const Region* from_region, const Frames& frames);

  void report(const evidence::Witness& witness);

 private:
  using Values = std::vector<std::uint64_t>;

  struct Upload {
    Frames frames;
    Values values;
  };
  struct Output {
    std::string name;
    Span span = {};
    std::size_t element_bytes = 0;
    bool on_gpu = false;
    std::vector<std::size_t> offsets = {};  // of the probes
    Values initial = {}, last = {};
    std::vector<bool> by_host = {};
    std::vector<Upload> uploads = {};  // of as many bytes, before anything had come back

    Values values_at(Address start) const;
    void credit_changes(bool to_host);
    std::optional<Frames> upload_of_result() const;
  };

  bool is_an_input_as_it_was(const Extent& arrived) const;

  std::vector<Output> outputs_;
  std::vector<Span> inputs_;  // in the host's memory
  std::size_t bytes_from_gpu_ = 0;
};

}  // namespace gpulab::emulator
