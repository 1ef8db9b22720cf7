#pragma once

#include <deque>
#include <span>

#include "plugin/lab.hpp"

namespace gpulab {

// Where the buffers are: as the variant got them, and as it left them. They differ for in-out
// buffers.
struct BufferViews {
  std::vector<void*> before, after;
};

// A lab at one setting of its parameters: the shapes and the work, and the calls that fill and
// judge the buffers.
class Problem {
 public:
  // Parameters that are not given take their defaults. Data files are relative to `base`. Throws if
  // the lab refuses.
  Problem(LabPointer lab, const Json& params, const fs::path& base);
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;

  const Lab& lab() const { return *lab_; }
  const gpulab_value& value(const std::string& param) const;
  std::vector<fs::path> data_files() const;
  std::span<const std::uint64_t> shape(std::size_t buffer) const {
    return {shapes_[buffer].extent, shapes_[buffer].rank};
  }
  std::size_t elements(std::size_t buffer) const { return elements_[buffer]; }
  std::size_t bytes(std::size_t buffer) const {
    return elements_[buffer] * size_of(lab_->buffers[buffer].element);
  }
  double total_bytes() const;
  double flops() const { return raw_.flops; }
  double bytes_moved() const { return raw_.bytes; }
  double units() const { return raw_.units; }
  // "c[3][7]"
  std::string element_name(std::size_t buffer, std::size_t index) const;

  // Moves the parameters that the lab lets us move; a seed of 0 puts them back.
  void jitter(std::uint64_t seed);

  void fill(const BufferViews& views, std::size_t buffer, std::uint64_t seed, std::size_t begin,
            std::size_t end, void* to) const;
  void reference(const BufferViews& views, std::size_t buffer, std::size_t begin, std::size_t end,
                 void* expected, double* allowed) const;
  // What the lab's own judge finds wrong, or "".
  std::string judge(const BufferViews& views) const;

 private:
  void set_values(const Json& params, const fs::path& base);
  void count_elements();
  gpulab_case with_buffers(const BufferViews& views) const;

  LabPointer lab_;
  std::deque<std::string> texts_;
  std::vector<gpulab_value> values_, exact_values_;
  std::vector<gpulab_shape> shapes_;
  std::vector<std::size_t> elements_;
  gpulab_case raw_{};
};

}  // namespace gpulab
