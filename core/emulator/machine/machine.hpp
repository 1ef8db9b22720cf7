// The emulated computer: its GPUs, their memory and streams, and the module that runs on it.
#pragma once

#include <set>

#include "emulator/machine/memory.hpp"
#include "emulator/machine/order.hpp"
#include "evidence/events.hpp"

namespace gpulab::emulator {

inline constexpr std::uint32_t most_threads_in_a_block = 1024, lanes_in_a_warp = 32;
inline constexpr std::size_t usual_shared_bytes = 48 << 10, most_shared_bytes = 227 << 10;
inline constexpr std::size_t usual_heap_bytes = 8 << 20;

struct Device {
  // The CUDA error of a kernel's fault, or 0. The host learns of it when it next waits, and from
  // then on every call fails.
  int fault = 0;
  bool fault_known = false;
  std::set<int> peers = {}, pool_peers = {};  // the second for memory from cudaMallocAsync
  std::map<int, std::size_t> limits = {};
  std::size_t heap_bytes = 0;  // that kernels have allocated and not freed
  std::map<Address, std::size_t> dynamic_shared_limits = {};  // by kernel, where it was raised
  int resets = 0;
};

struct VirtualMachine {
  Device& device(int ordinal) { return devices[static_cast<std::size_t>(ordinal)]; }
  bool has_device(int ordinal) const { return ordinal >= 0 && ordinal < std::ssize(devices); }
  bool is_stand_in(const Region& region) const {
    return region.origin == Origin::variable && region.on_gpu() &&
           !real_addresses.contains(region.start);
  }

  evidence::Witness witness;
  std::vector<Device> devices;
  Image image = {};
  Regions regions = {};
  // To the host's code, the name of a GPU's variable or function is only a stand-in. These are the
  // addresses that it has got from CUDA or from the GPU, and so may use.
  std::set<Address> real_addresses = {};
  History history = {};
  Order order{history};
};

}  // namespace gpulab::emulator
