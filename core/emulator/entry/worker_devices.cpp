// The emulator as a worker sees it.
#include <cstring>

#include "base/error.hpp"
#include "base/units.hpp"
#include "emulator/host/host.hpp"
#include "emulator/offload/data_clauses.hpp"
#include "emulator/offload/losses.hpp"
#include "worker/process/devices.hpp"

namespace gpulab::emulator {
namespace {

Space space_of(Memory memory) {
  if (memory == Memory::device) return Space::device;
  return memory == Memory::pinned ? Space::pinned : Space::pageable;
}

class EmulatedDevices : public Devices {
 public:
  // `label` says all there is to know.
  void pin(void*, std::size_t) override {}
  void unpin(void*) override {}
  void flush_caches() override {}

  std::byte* allocate(std::size_t before, std::size_t bytes, std::size_t after) override {
    const Region* region =
        cuda_.regions.allocate({.origin = Origin::lab, .bytes = bytes}, std::max(before, after));
    if (!region)
      throw Error("a buffer of {} does not fit the emulator",
                  format_bytes(static_cast<double>(bytes)));
    return bytes_at(region->start);
  }

  void release(std::byte* data, std::size_t) override {
    Region* region = cuda_.regions.find(address_of(data));
    if (region && !region->freed) cuda_.regions.release(*region, {});
  }

  void upload(void* device, const void* host, std::size_t bytes) override {
    std::memcpy(device, host, bytes);
  }
  void download(void* host, const void* device, std::size_t bytes) override {
    std::memcpy(host, device, bytes);
  }
  bool was_reset() override { return cuda_.device(0).resets != resets_; }

  void open() override {
    host_thread().device = 0;
    resets_ = cuda_.device(0).resets;
  }

  void synchronize() override {
    if (std::exchange(in_call_, false)) {
      check_outputs_are_complete(cuda_);
      check_outputs_have_arrived();
      check_outputs_came_back();
      end_host_call();
      check_for_leaks(cuda_);
      cuda_.authorship.report(cuda_.witness);
      cuda_.authorship = {};
      std::exchange(cuda_.slices, {}).report(cuda_);
      if (cuda_.ledger) cuda_.ledger->report(cuda_.witness);
      cuda_.witness(cuda_.totals);
    }
    cuda_.order.settle();
    for (const auto& device : cuda_.devices) {
      if (device.fault != cudaSuccess)
        throw Error("{}", cudaGetErrorString(static_cast<cudaError_t>(device.fault)));
    }
  }

  void adopt(void* module) override {
    this_thread();  // which is the main one from now on
    cuda_.image.read(module);
    cuda_.regions.add_variables(cuda_.image);
  }

  void label(const std::byte* data, const Slot& slot, Memory memory) override {
    const Address start = address_of(data);
    const std::size_t reach =
        memory == Memory::device ? cuda_.regions.find(start)->reach : buffer_gap_bytes;
    const evidence::Buffer buffer{.space = space_of(memory),
                                  .origin = Origin::lab,
                                  .bytes = slot.bytes,
                                  .name = slot.name,
                                  .element_bytes = slot.element_bytes};
    cuda_.regions.add(Region(buffer, start, reach));
    if (is_output(slot.role)) outputs_[slot.name] = start;
    if (slot.role == Role::in && memory != Memory::device) inputs_[slot.name] = start;
  }

  void forget(const std::byte* host, const Slot& slot) override {
    const Span span{address_of(host), slot.bytes};
    forget_mappings_in(span);
    cuda_.regions.remove(span.start);
    outputs_.erase(slot.name);
    inputs_.erase(slot.name);
    std::erase_if(cuda_.registered, [&](const auto& range) { return span.holds(range.first); });
  }

  void begin_call(const protocol::Call& call) override {
    in_call_ = call.is_timed;
    host_thread() = {};

    cuda_.set_scrutiny(call.scrutiny);
    cuda_.calls = 0;
    cuda_.suppresses_launches = call.suppress;
    cuda_.totals = {.stored_bytes = 0, .reach = 0};
    cuda_.history = {};
    cuda_.regions.begin_call(call.scrutiny.work);
    cuda_.regions.set_dry(cuda_.budget.is_dry());
    std::vector<Span> outputs;
    for (const auto& [name, start] : outputs_)
      outputs.push_back({start, cuda_.regions.find(start)->bytes});
    begin_host_call(std::move(outputs));
    cuda_.authorship = {};
    cuda_.slices = {};
    if (cuda_.budget.is_dry() || !call.is_timed) return;
    for (const auto& [name, start] : outputs_) cuda_.authorship.watch(*cuda_.regions.find(start));
    for (const auto& [name, start] : inputs_)
      cuda_.authorship.note_input(*cuda_.regions.find(start));
  }

 private:
  Runtime& cuda_ = runtime();
  std::map<std::string, Address> outputs_, inputs_;
  int resets_ = 0;
  bool in_call_ = false;
};

}  // namespace
}  // namespace gpulab::emulator

gpulab::Devices* gpulab_emulated_devices(int count,
                                         void (*send_event)(const gpulab::evidence::Event&)) {
  gpulab::emulator::runtime().devices.resize(static_cast<std::size_t>(count));
  gpulab::emulator::runtime().witness = send_event;
  return new gpulab::emulator::EmulatedDevices;
}
