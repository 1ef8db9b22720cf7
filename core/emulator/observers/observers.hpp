// The observers of one launch. The executor tells this what the checked blocks do, and it passes
// each thing on to those that care.
//
// An instruction nearly always goes where it went last time. So each site remembers its buffer and
// its moment, and the usual access is a range test, a look for poison and three comparisons.
#pragma once

#include "emulator/observers/async_copies.hpp"
#include "emulator/observers/bounds.hpp"
#include "emulator/observers/local_arrays.hpp"
#include "emulator/observers/patterns.hpp"
#include "emulator/observers/races.hpp"
#include "emulator/observers/spread.hpp"
#include "emulator/observers/unwritten.hpp"

namespace gpulab::emulator {

// What the executor must do after an access.
enum class Ruling : std::uint8_t { go_on, stop_thread, stop_launch };

class Observers {
 public:
  Observers(VirtualMachine& machine, const Stream& stream, const Position& position,
            LaunchMemory memory, std::size_t shared_limit);

  void begin_block(std::uint64_t number);
  void end_block();
  void skip_blocks();
  void run_thread(std::uint32_t thread) {
    races_.finish_store();
    spread_.leave_thread(std::exchange(position_.thread, thread), accesses_);
    if (Patterns::wants(position_)) order_.renew_moments();  // which closes the quick way
  }
  void pass_barrier();
  void sync_warp(std::uint32_t warp, unsigned lanes) { order_.sync_warp(warp, lanes); }
  void pass_shuffle(std::uint32_t warp) { races_.note_shuffle(warp); }
  void fence();
  void arrive() { order_.arrive(); }
  void end_wait() { order_.end_wait(); }
  AsyncCopies& copies() { return copies_; }
  // Before a kernel frees it.
  void forget_buffer(const Region& region);

  // What is known of a block that waits for the rest of the grid.
  struct SetAside {
    LocalArrays::ByThread locals;
    std::vector<const Region*> shared;
  };
  SetAside set_aside();
  void take_up(SetAside block, std::uint64_t number);
  void pass_grid_barrier() { order_.pass_grid_barrier(); }

  // For a plain load or store. If this is false it has done nothing, and `access` must be called.
  template <bool Writes, std::size_t Bytes>
  [[gnu::always_inline]] bool access_quickly(const void* return_address, Address address) {
    KnownSite& site = known_sites_[slot_of(return_address)];
    const std::size_t offset = address - site.start;
    if (site.quick_for != return_address || offset > site.last_offset) return false;
    if (!site.region) return true;
    if (site.moment < order_.last_synchronization()) return false;
    if (offset % Bytes != 0) return false;
    if ((offset ^ site.previous) >= page_bytes) return false;
    site.previous = offset;
    Cell& cell = site.cells[offset % page_bytes / Bytes];
    if constexpr (Writes) {
      // Finishing it here would need a call, for which every store would save registers.
      if (races_.has_pending_store()) return false;
    } else if (cell.has_two_uses_at(site.moment)) {
      ++accesses_;  // two threads have just made this very read, and a third adds nothing
      return true;
    } else if (Bytes >= 4 ? holds_poison(address, Bytes) : starts_like_poison(address)) {
      return false;
    }
    if (!races_.check_quickly<Writes>(cell, {site.moment, position_.thread}, site.shared))
      return false;
    ++accesses_;
    return true;
  }

  // When that was false: true if the site had only left its page, and it is worth another try.
  template <std::size_t Bytes>
  bool turn_page(const void* return_address, Address address) {
    KnownSite& site = known_sites_[slot_of(return_address)];
    const std::size_t offset = address - site.start, stride = offset - site.previous;
    if (site.quick_for != return_address || offset > site.last_offset || !site.region) return false;
    Shadow& shadow = site.region->shadow;
    Cell* cells = shadow.cells_of_page(offset, Bytes);
    if (!cells) return false;
    site.cells = cells;
    site.previous = offset;
    // A thread that strides through a buffer misses the cache at each step, so look a few ahead.
    for (const std::size_t ahead : {offset + 4 * stride, offset + 5 * stride}) {
      const Cell* later = ahead <= site.last_offset ? shadow.cells_of_page(ahead, Bytes) : nullptr;
      if (!later) break;
      __builtin_prefetch(later + ahead % page_bytes / Bytes);
      __builtin_prefetch(bytes_at(site.start + ahead));
    }
    return true;
  }

  Ruling access(const void* return_address, AccessKind kind, Address address, std::size_t bytes);

  // The same, but sectors and banks are none of the thread's doing.
  Ruling access_by_hardware(const void* return_address, AccessKind kind, Address address,
                            std::size_t bytes);

  bool has_local_arrays() const { return locals_.any_declared(); }
  Ruling access_own_stack(const void* return_address, AccessKind kind, Address address,
                          std::size_t bytes);
  void begin_local_array(const char* name, Span span, std::size_t element_bytes);
  void end_local_array() { locals_.remove_last(); }

  const Position& position() const { return position_; }
  std::int64_t accesses() const { return accesses_; }
  Spread spread() const { return spread_.scaled_to(position_.grid.count()); }
  // A thread has strayed. The rest of its block runs up to the next barrier, to see who else does.
  bool is_stopping() const { return stray_.has_value(); }
  bool has_found_race() const { return races_.has_found_race(); }
  std::size_t static_shared_bytes() const { return static_shared_bytes_; }
  // Outside shared memory, and counted only if `count_stores` was called.
  std::size_t stored_bytes() const { return stored_bytes_; }
  // How far into a buffer any of those stores went, from 0 to 1.
  double reach() const { return reach_; }
  void count_stores() { counts_stores_ = true; }
  // Of managed and mapped buffers that it has stored to.
  std::size_t bytes_shown_to_host() const;
  void finish() const { patterns_.report(machine_.witness); }

 private:
  static constexpr std::size_t no_page = SIZE_MAX;

  struct alignas(64) KnownSite {
    const void* return_address = nullptr;
    const void* quick_for = nullptr;  // the same, if access_quickly may be used
    Address start = 0;
    std::size_t last_offset = 0;
    Region* region = nullptr;        // null where no checks are needed
    std::size_t previous = no_page;  // the offset of its last access, and that page's shadow
    Cell* cells = nullptr;
    Moment moment = 0;
    AccessKind kind = AccessKind::read;
    bool shared = false;
  };

  static constexpr std::size_t site_slots = 512;
  static std::size_t slot_of(const void* return_address) {
    return address_of(return_address) / 8 % site_slots;
  }

  Ruling stop_for(const evidence::StrayAccess& stray);
  bool claim_shared(Region& region, const Touch& touch);
  void forget_pages();
  void check_is_set(Region& region, const Touch& touch);
  void follow_flags(const Touch& touch);

  VirtualMachine& machine_;
  Position position_;
  std::size_t shared_limit_;  // for the kernel's variables, beside its dynamic shared memory
  HappensBefore order_;
  Bounds bounds_;
  RaceDetector races_;
  UnwrittenReads unwritten_;
  LocalArrays locals_;
  Patterns patterns_;
  AsyncCopies copies_{position_};
  SpreadWatch spread_{static_cast<std::size_t>(position_.block.count())};

  std::array<KnownSite, site_slots> known_sites_{};
  std::optional<evidence::StrayAccess> stray_;
  std::map<const Region*, std::uint64_t> shared_owners_;  // the block that has each now
  std::set<const Region*> shown_to_host_;
  std::size_t static_shared_bytes_ = 0, stored_bytes_ = 0;
  double reach_ = 0;
  bool counts_stores_ = false, is_by_hardware_ = false, reported_copy_ = false;
  std::int64_t accesses_ = 0;
  std::uint64_t barriers_ = 0;
};

}  // namespace gpulab::emulator
