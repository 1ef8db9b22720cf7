// Every buffer that the emulator knows: what kind of memory it is, whose, and where.
#pragma once

#include <deque>
#include <map>

#include "emulator/machine/image.hpp"
#include "emulator/machine/shadow.hpp"

namespace gpulab::emulator {

using evidence::Origin, evidence::Space;

inline constexpr std::size_t device_bytes = std::size_t{16} << 30;

struct Region : evidence::Buffer {
  Region(const Buffer& buffer, Address first, std::size_t reach_bytes)
      : Buffer(buffer), start(first), reach(reach_bytes), shadow(bytes) {}

  bool holds(Address address, std::size_t size) const {
    return size <= bytes && address - start <= bytes - size;
  }
  evidence::Location location_of(Address address) const {
    return {.buffer = *this, .offset = static_cast<std::int64_t>(address - start)};
  }

  Address start;
  std::size_t reach;  // how far outside it an address is still taken to mean it
  Shadow shadow;
  std::uint64_t made_in_call = 0;
  int registrations = 0;
  bool is_polled_by_host = false;  // by atomics or volatile, so it means to use it while kernels do
  bool stream_ordered = false;     // from cudaMallocAsync
  bool is_from_kernel = false;     // so it is in the device's heap
  std::size_t poisoned_bytes = 0;  // from its start
  bool has_unseen_writes = false;  // that the shadow does not show
};

void fill_with_poison(Address start, std::size_t bytes, std::uint32_t word);

class Regions {
 public:
  // Memory between wide gaps, with `margin` usable bytes on each side. Null if the device is full.
  Region* allocate(const evidence::Buffer& buffer, std::size_t margin = 0);
  // It stays known for a while, so that a later use can be told from any other stray address.
  void release(Region& region, Frames frames, evidence::FreedBy by = evidence::FreedBy::call);
  // For memory that is someone else's.
  Region& add(Region region);
  void remove(Address start);

  // The one that the address is in, or else within reach of.
  Region* find(Address address);
  // Around an address that `find` knows nothing of: all that it knows nothing of.
  Span unknown_around(Address address) const;
  std::map<Address, Region>& all() { return regions_; }
  std::size_t bytes_in_use(int device) const;

  // Blocks run unchecked.
  void note_unseen_writes();

  void add_variables(const Image& image);
  // Each device has its own copy of the module's variables. This puts one device's in place.
  void use_variables_of(int device);
  void reset_variables_of(int device);

  // Moments start anew with each call, so the shadows do too.
  // `work` is as in Scrutiny.
  void begin_call(double work);
  // A call that moves no data must touch no more pages than it uses.
  void set_dry(bool dry) { dry_ = dry; }

 private:
  struct Copy {
    std::vector<std::byte> value;
    Shadow shadow;
  };
  struct Variable {
    Address start = 0;
    std::vector<std::byte> initial;
    std::map<int, Copy> set_aside = {};  // by device
  };

  std::map<Address, Region> regions_;
  std::deque<Address> freed_;
  std::vector<Variable> variables_;  // those that can change
  std::uint64_t call_ = 0;
  std::size_t bytes_in_case_ = 0;  // at most
  bool dry_ = false;
};

}  // namespace gpulab::emulator
