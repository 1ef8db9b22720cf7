#pragma once

#include <cstddef>

#include "base/files.hpp"

namespace gpulab {

// The memory that the runner shares with its workers. It is reused from job to job, so pages are
// made only once.
class Arena {
 public:
  Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena();

  // Makes it at least this large. Pointers into it do not survive this.
  void reserve(std::size_t bytes);
  std::byte* data() const { return data_; }
  std::size_t size() const { return size_; }
  int descriptor() const { return file_.get(); }

 private:
  Descriptor file_;
  std::byte* data_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace gpulab
