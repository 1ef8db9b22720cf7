// Every buffer that the emulator knows: what kind of memory it is, whose, and how to speak of it.
#pragma once

#include <atomic>
#include <deque>
#include <map>

#include "emulator/image.hpp"
#include "emulator/shadow.hpp"

namespace gpulab::emulator {

enum class Space : std::uint8_t { device, constant, shared, managed, pinned, pageable };
enum class Origin : std::uint8_t { allocated, registered, variable, lab };

inline constexpr std::size_t device_bytes = std::size_t{16} << 30;

struct Region {
  Address start = 0;
  std::size_t bytes = 0;
  Space space = Space::device;
  Origin origin = Origin::allocated;
  int device = 0;
  std::size_t reach = 0;  // how far outside it an address is still taken to mean it
  std::string name = {};
  std::size_t element = 0;  // the bytes of one, in a lab's buffer
  Frames made = {}, freed_at = {};
  bool freed = false;
  int registrations = 0;
  std::uint64_t stamp = 0;  // the call that made it; for shared memory, the block that has it
  Shadow shadow{bytes};

  bool holds(Address address, std::size_t size) const {
    return size <= bytes && address - start <= bytes - size;
  }
  bool on_gpu() const { return space == Space::device || space == Space::constant; }
  bool on_host() const { return space == Space::pinned || space == Space::pageable; }

  // "x", "the shared array tile", or "the 2,056 bytes of device memory allocated at {1}"
  std::string describe(Report& report) const;
  // "x[3]", or "byte 24 of" and the above
  std::string describe(Address address, Report& report) const;
  // "x[257], past the end of its 257 elements"
  std::string describe_outside(Address address, std::size_t size, Report& report) const;
};

void fill_with_poison(Address start, std::size_t bytes, std::uint32_t word);
bool holds_poison(Address address, std::size_t size);

class Regions {
 public:
  // Poisoned memory between wide gaps, with `margin` usable bytes on each side. Null if the device
  // is full.
  Region* allocate(std::size_t bytes, Space space, int device, std::size_t margin = 0);
  // It stays known for a while, so that a later use can be told from any other stray address.
  void release(Region& region, Frames frames);
  // For memory that is someone else's.
  Region& add(Region region);
  void remove(Address start);

  // The one that the address is in, or else within reach of.
  Region* find(Address address);
  std::map<Address, Region>& all() { return regions_; }
  std::size_t bytes_in_use(int device) const;

  void add_variables();
  // Each device has its own copy of the module's variables. This puts one device's in place.
  void use_variables_of(int device);
  void reset_variables_of(int device);

  // Changes with the set of regions, so that a thread may remember addresses that are in none.
  std::atomic<std::uint32_t> generation = 1;
  std::uint64_t call = 0;

 private:
  struct Saved {
    std::vector<std::byte> value;
    Shadow shadow;
  };

  std::map<Address, Region> regions_;
  std::deque<Address> freed_;
  std::map<std::pair<Address, int>, Saved>
      saved_;  // by variable and device; -1 has the initial value
};

Regions& regions();

}  // namespace gpulab::emulator
