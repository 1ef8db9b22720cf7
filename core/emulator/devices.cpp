// The emulator as a worker sees it.
#include "worker/process/devices.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/units.hpp"
#include "emulator/budget.hpp"
#include "emulator/context.hpp"
#include "emulator/transfers.hpp"

namespace gpulab::emulator {
namespace {

// Memory that a line keeps from one call to the next may be a cache. Memory from three calls is a
// leak.
void report_leaks() {
  std::map<Frames, std::set<std::uint64_t>> calls;
  for (const auto& [start, region] : regions().all()) {
    if (region.origin != Origin::allocated || region.freed) continue;
    calls[region.made].insert(region.stamp);
    if (calls[region.made].size() < 3) continue;
    Report report{"note", "leak"};
    report.text = fmt::format("The memory from {} is never freed: each call allocates it again.",
                              report.at(region.made));
    report.hint = region.space == Space::pinned ? "Give it to cudaFreeHost when it has served."
                                                : "Give it to cudaFree when it has served.";
    send(report);
  }
}

class EmulatedDevices : public Devices {
 public:
  // `label` says all there is to know.
  void pin(void*, std::size_t) override {}
  void unpin(void*) override {}
  void flush_caches() override {}

  std::byte* allocate(std::size_t before, std::size_t bytes, std::size_t after) override {
    const Region* region = regions().allocate(bytes, Space::device, 0, std::max(before, after));
    if (!region)
      throw Error("a buffer of {} does not fit the emulator",
                  format_bytes(static_cast<double>(bytes)));
    return bytes_at(region->start);
  }

  void release(std::byte* data, std::size_t) override {
    if (Region* region = regions().find(address_of(data)); region && !region->freed)
      regions().release(*region, {});
  }

  void upload(void* device, const void* host, std::size_t bytes) override {
    std::memcpy(device, host, bytes);
  }
  void download(void* host, const void* device, std::size_t bytes) override {
    std::memcpy(host, device, bytes);
  }
  bool was_reset() override { return context().devices[0].resets != resets_; }

  void open() override {
    current_device() = 0;
    resets_ = context().devices[0].resets;
  }

  void synchronize() override {
    const std::lock_guard lock(context().mutex);
    if (std::exchange(in_call_, false)) {
      report_unfinished();
      report_leaks();
    }
    order().settle();
    for (const auto& device : context().devices) {
      if (device.fault != cudaSuccess) throw Error("{}", cudaGetErrorString(device.fault));
    }
  }

  void adopt(void* module) override {
    image().read(module);
    regions().add_variables();
  }

  void label(const std::byte* data, const Slot& slot, Memory memory) override {
    const Space space = memory == Memory::device   ? Space::device
                        : memory == Memory::pinned ? Space::pinned
                                                   : Space::pageable;
    const std::size_t reach =
        memory == Memory::device ? regions().find(address_of(data))->reach : buffer_gap_bytes;
    regions().add({address_of(data), slot.bytes, space, Origin::lab, 0, reach, slot.name,
                   slot.element_bytes});
  }

  void forget(const std::byte* host, const Slot& slot) override {
    regions().remove(address_of(host));
    std::erase_if(context().registered,
                  [&](const auto& range) { return range.first - address_of(host) < slot.bytes; });
  }

  void begin_call(bool suppress) override {
    in_call_ = true;
    context().suppress = suppress;
    last_cuda_error() = cudaSuccess;
    ++regions().call;
    renew_budget();
    forget_events();
  }

 private:
  int resets_ = 0;
  bool in_call_ = false;
};

}  // namespace
}  // namespace gpulab::emulator

gpulab::Devices* gpulab_emulated_devices(int count, void (*send_event)(const char*)) {
  gpulab::emulator::context().devices.resize(static_cast<std::size_t>(count));
  gpulab::emulator::set_event_sink(send_event);
  return new gpulab::emulator::EmulatedDevices;
}
