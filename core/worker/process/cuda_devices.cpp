#include <vector>

#include "base/units.hpp"
#include "machine/cuda_driver.hpp"
#include "worker/process/devices.hpp"

namespace gpulab {
namespace {

class CudaDevices : public Devices {
 public:
  CudaDevices() {
    driver_.init(0);
    int count = 0;
    driver_.device_count(&count);
    devices_.resize(static_cast<std::size_t>(count));
  }

  void pin(void* host, std::size_t bytes) override {
    constexpr unsigned portable_and_mapped = 3;
    driver_.pin(host, bytes, portable_and_mapped);
  }
  void unpin(void* host) override { driver_.unpin.attempt(host); }

  std::byte* allocate(std::size_t before, std::size_t bytes, std::size_t after) override {
    Address address = 0;
    if (driver_.allocate.attempt(&address, before + bytes + after) != 0) {
      std::size_t free = 0, total = 0;
      driver_.memory_info(&free, &total);
      throw Error("a buffer of {} does not fit the {} of GPU memory left",
                  format_bytes(static_cast<double>(bytes)),
                  format_bytes(static_cast<double>(free)));
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver's addresses are integers
    return reinterpret_cast<std::byte*>(address + before);
  }
  void release(std::byte* data, std::size_t before) override {
    driver_.release.attempt(address_of(data) - before);
  }
  void upload(void* device, const void* host, std::size_t bytes) override {
    driver_.upload(address_of(device), host, bytes);
  }
  void download(void* host, const void* device, std::size_t bytes) override {
    driver_.download(host, address_of(device), bytes);
  }

  bool was_reset() override { return !is_intact(devices_.at(0)); }

  void open() override {
    for (auto ordinal = static_cast<int>(devices_.size()); ordinal-- > 0;) {
      Device& device = devices_[static_cast<std::size_t>(ordinal)];
      if (!is_intact(device)) {
        constexpr int l2_size = 38;
        device.context = driver_.open_device(ordinal);
        driver_.attribute(&device.l2_bytes, l2_size, ordinal);
        driver_.allocate(&device.scratch, static_cast<std::size_t>(std::max(device.l2_bytes, 1)));
        driver_.pointer_attribute(&device.scratch_id, buffer_id, device.scratch);
      }
      driver_.set_context(device.context);
    }
  }

  void flush_caches() override {
    for (const auto& device : devices_) {
      driver_.set_context(device.context);
      driver_.set_bytes(device.scratch, 0, static_cast<std::size_t>(device.l2_bytes));
    }
    synchronize();
  }

  void synchronize() override {
    for (auto ordinal = static_cast<int>(devices_.size()); ordinal-- > 0;) {
      unsigned flags = 0;
      int active = 0;
      driver_.context_state(ordinal, &flags, &active);
      if (active == 0) continue;
      driver_.set_context(devices_[static_cast<std::size_t>(ordinal)].context);
      driver_.synchronize();
    }
  }

 private:
  using Address = CudaDriver::Address;
  static constexpr int buffer_id = 7;

  struct Device {
    CudaDriver::Handle context = nullptr;
    Address scratch = 0;  // as large as L2, to flush it
    std::uint64_t scratch_id = 0;
    int l2_bytes = 0;
  };

  static Address address_of(const void* device) { return reinterpret_cast<Address>(device); }

  // An address can be handed out again after a reset; an allocation's id cannot.
  bool is_intact(const Device& device) const {
    std::uint64_t id = 0;
    return device.scratch != 0 &&
           driver_.pointer_attribute.attempt(&id, buffer_id, device.scratch) == 0 &&
           id == device.scratch_id;
  }

  const CudaDriver& driver_ = CudaDriver::get();
  std::vector<Device> devices_;
};

}  // namespace

std::unique_ptr<Devices> cuda_devices() { return std::make_unique<CudaDevices>(); }

}  // namespace gpulab
