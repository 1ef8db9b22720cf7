#pragma once

#include <vector>

#include "worker/process/crash_report.hpp"
#include "worker/process/devices.hpp"
#include "worker/protocol.hpp"

namespace gpulab {

// One job's buffers as the variant gets them. Each is mapped between wide gaps, so that a wild
// index faults.
class Buffers : public AddressBook {
 public:
  // While it lives, the host's copy of any buffer but the `kept` faults when it is touched.
  class Hidden {
   public:
    Hidden(const Buffers& buffers, std::vector<std::size_t> kept);
    Hidden(const Hidden&) = delete;
    Hidden& operator=(const Hidden&) = delete;
    ~Hidden();

   private:
    void protect(int access) const;
    const Buffers& buffers_;
    std::vector<std::size_t> kept_;
  };

  Buffers(const protocol::Bind& bind, Devices* devices);
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;
  ~Buffers() override;

  void* argument(std::size_t buffer) const {
    return on_device() && !slots_.at(buffer).by_value ? device_.at(buffer) : host_.at(buffer);
  }
  bool on_device() const { return memory_ == Memory::device; }

  // Pins the buffers or makes their copies on the device; again after a reset.
  void attach();
  // For device buffers. Only the inputs and the outputs are the variant's cost; the rest moves off
  // the clock.
  void upload_poison_and_guards(const std::vector<Range>& poisoned) const;
  void upload_input(std::size_t buffer) const;
  void upload_inputs() const;
  void download_outputs() const;
  void download_inputs_and_guards() const;

  // A few bytes from all over each output on the host.
  std::vector<std::byte> glance() const;
  // The buffer in whose gaps an address lies, and how far it is from that buffer's start. Safe in a
  // signal handler.
  std::optional<std::pair<std::size_t, std::ptrdiff_t>> locate(const void* address) const override;

 private:
  void release();
  bool is_moved(std::size_t buffer) const {
    return on_device() && !dry_ && !slots_[buffer].by_value;
  }

  std::vector<Slot> slots_;
  Memory memory_;
  bool dry_;
  Devices* devices_;
  std::vector<std::byte*> host_, device_;
  std::size_t pinned_ = 0;
};

}  // namespace gpulab
