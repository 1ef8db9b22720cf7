#pragma once

#include <deque>
#include <functional>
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
  const FunctionSpec& function() const { return lab_->functions[raw_.function]; }
  // A buffer is known by its place among these.
  const std::vector<BufferSpec>& buffers() const { return function().buffers; }
  std::size_t buffer_named(const std::string& name) const {
    return static_cast<std::size_t>(find_named(buffers(), name) - buffers().data());
  }
  const gpulab_value& value(const std::string& param) const;
  std::vector<fs::path> data_files() const;
  std::span<const std::uint64_t> shape(std::size_t buffer) const {
    const gpulab_shape& raw = shapes_[buffers()[buffer].number];
    return {raw.extent, raw.rank};
  }
  std::size_t elements(std::size_t buffer) const { return elements_[buffer]; }
  std::size_t bytes(std::size_t buffer) const {
    return elements_[buffer] * buffers()[buffer].element_bytes;
  }
  double total_bytes() const;
  double flops() const { return raw_.flops; }
  double bytes_moved() const { return raw_.bytes; }
  double units() const { return raw_.units; }
  // "c[3][7]", "bodies[3]", or for what is returned "reduce()"
  std::string element_name(std::size_t buffer, std::size_t index) const;

  // Moves the parameters that the lab lets us move; a seed of 0 puts them back.
  void jitter(std::uint64_t seed);

  void fill(const BufferViews& views, std::size_t buffer, std::uint64_t seed, std::size_t begin,
            std::size_t end, void* to) const;
  // Both arrays have 8 bytes for each field of each element.
  void reference(const BufferViews& views, std::size_t buffer, std::size_t begin, std::size_t end,
                 void* expected, double* allowed) const;
  // What the lab's own judge finds wrong, or "".
  std::string judge(const BufferViews& views) const;

 private:
  void set_values(const Json& params, const fs::path& base);
  void count_elements();
  const char* call_plugin(const BufferViews& views,
                          const std::function<const char*(const gpulab_case&)>& call) const;

  LabPointer lab_;
  std::deque<std::string> texts_;
  std::vector<gpulab_value> values_, exact_values_;
  std::vector<gpulab_shape> shapes_;
  std::vector<std::size_t> elements_;
  gpulab_case raw_{};
};

}  // namespace gpulab
