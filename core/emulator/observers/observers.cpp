#include "emulator/observers/observers.hpp"

namespace gpulab::emulator {

Observers::Observers(VirtualMachine& machine, const Stream& stream, const Position& position,
                     LaunchMemory memory, std::size_t shared_limit)
    : machine_(machine),
      position_(position),
      shared_limit_(shared_limit),
      order_(machine.history, machine.order, stream.clock, position_),
      bounds_(machine, position_, std::move(memory)),
      races_(machine, order_, position_),
      unwritten_(machine, position_),
      locals_(position_) {}

void Observers::begin_block(std::uint64_t number) {
  position_.block_number = number;
  order_.begin_block();
}

void Observers::end_block() {
  races_.finish_store();
  copies_.land_all();
  spread_.leave_thread(position_.thread, accesses_);
  spread_.end_block();
  if (stray_) machine_.witness(*stray_);
}

void Observers::skip_blocks() {
  order_.skip_blocks();
  machine_.regions.note_unseen_writes();
}

void Observers::pass_barrier() {
  races_.finish_store();
  order_.pass_barrier();
  ++barriers_;
}

void Observers::fence() {
  order_.fence();
  races_.note_fence();
}

void Observers::forget_buffer(const Region& region) {
  races_.finish_store();
  for (KnownSite& site : known_sites_) {
    if (site.region == &region) site = {};
  }
}

Observers::SetAside Observers::set_aside() {
  SetAside block{.locals = locals_.exchange({}), .shared = {}};
  for (const auto& [region, owner] : shared_owners_) {
    if (owner == position_.block_number) block.shared.push_back(region);
  }
  return block;
}

void Observers::take_up(SetAside block, std::uint64_t number) {
  locals_.exchange(std::move(block.locals));
  for (const Region* region : block.shared) shared_owners_[region] = number;
}

void Observers::check_is_set(Region& region, const Touch& touch) {
  const void* copy = region.space == Space::shared ? copies_.filling(touch.address) : nullptr;
  if (!copy) return unwritten_.check(region, touch, order_.block_start());
  if (std::exchange(reported_copy_, true)) return;
  machine_.witness(evidence::CopyUnderWay{.access = touch.by(position_),
                                          .location = region.location_of(touch.address),
                                          .copy = {machine_.image.site_of(copy)}});
}

Ruling Observers::access_by_hardware(const void* return_address, AccessKind kind, Address address,
                                     std::size_t bytes) {
  is_by_hardware_ = true;
  const Ruling ruling = access(return_address, kind, address, bytes);
  is_by_hardware_ = false;
  return ruling;
}

Ruling Observers::stop_for(const evidence::StrayAccess& stray) {
  if (stray_) {
    ++stray_->later_strays;
  } else {
    stray_ = stray;
    stray_->later_threads =
        static_cast<std::uint32_t>(position_.block.count()) - position_.thread - 1;
  }
  return Ruling::stop_thread;
}

// A block gets its shared memory with nothing in it. False if that is more than it may have.
bool Observers::claim_shared(Region& region, const Touch& touch) {
  const auto [owner, is_new] = shared_owners_.try_emplace(&region, position_.block_number);
  if (!is_new && owner->second == position_.block_number) return true;
  owner->second = position_.block_number;
  // A sum of this poison must not look unwritten in its turn.
  fill_with_poison(region.start, region.bytes, gpulab_detail::float_poison);
  if (is_new && !region.name.empty()) static_shared_bytes_ += region.bytes;
  if (static_shared_bytes_ > usual_shared_bytes)
    machine_.witness(evidence::TooMuchShared{
        .frames = {touch.site}, .bytes = static_shared_bytes_, .limit = usual_shared_bytes});
  return static_shared_bytes_ <= std::min(shared_limit_, usual_shared_bytes);
}

void Observers::forget_pages() {
  for (KnownSite& site : known_sites_) site.previous = no_page;
}

void Observers::follow_flags(const Touch& touch) {
  const bool is_update = evidence::is_atomic(touch.kind);
  const bool reads =
      touch.kind == AccessKind::volatile_read || (is_update && touch.kind != AccessKind::signal);
  if (reads) order_.acquire(touch.address);
  if (is_update) order_.release(touch.address);
}

Ruling Observers::access(const void* return_address, AccessKind kind, Address address,
                         std::size_t bytes) {
  KnownSite& site = known_sites_[slot_of(return_address)];
  const bool is_unchecked = site.return_address == return_address && !site.region &&
                            address - site.start <= site.last_offset;
  if (is_unchecked && is_read(kind)) return Ruling::go_on;
  ++accesses_;
  if (!is_read(kind)) races_.finish_store();
  if (kind == AccessKind::volatile_write && order_.has_published()) kind = AccessKind::signal;
  const Touch touch{.site = machine_.image.site_of(return_address),
                    .kind = kind,
                    .address = address,
                    .bytes = bytes};

  const bool is_known = site.return_address == return_address && site.kind == kind && site.region &&
                        site.region->holds(address, bytes);
  if (!is_known) {
    const Located located = bounds_.locate(touch);
    if (located.fault) return stop_for(*located.fault);
    const Span span =
        located.region ? Span{located.region->start, located.region->bytes} : located.unchecked;
    site = {.return_address = return_address,
            .start = span.start,
            .last_offset = span.bytes - std::min(bytes, span.bytes),
            .region = located.region,
            .kind = kind,
            .shared = located.region && located.region->space == Space::shared};
    if (!site.region) {
      site.quick_for = return_address;
      return Ruling::go_on;
    }
    if (!is_read(kind) && !site.shared && !site.region->on_gpu())
      shown_to_host_.insert(site.region);
  }
  Region& region = *site.region;
  if (site.moment < order_.last_synchronization()) {
    if (site.shared && !claim_shared(region, touch)) return Ruling::stop_launch;
    site.moment = machine_.history.record(touch.site, kind);
  }

  const std::size_t splits = region.shadow.splits();
  const bool only_stores =
      is_plain_write(kind) || kind == AccessKind::signal || kind == AccessKind::atomic_exchange;
  if (!only_stores) check_is_set(region, touch);
  follow_flags(touch);
  races_.check(region, touch, site.moment);
  if (region.shadow.splits() != splits) forget_pages();
  site.previous = no_page;

  const bool takes_pattern = Patterns::wants(position_) && !is_by_hardware_ &&
                             region.space != Space::constant &&
                             patterns_.add(touch, position_.thread, site.shared);
  const bool takes_store = counts_stores_ && !is_read(kind) && !site.shared;
  if (takes_store) {
    stored_bytes_ += bytes;
    reach_ = std::max(reach_, static_cast<double>(address + bytes - region.start) /
                                  static_cast<double>(region.bytes));
  }
  // While those counts are taken they must see every access.
  site.quick_for = takes_pattern || takes_store ? nullptr : return_address;
  return Ruling::go_on;
}

Ruling Observers::access_own_stack(const void* return_address, AccessKind kind, Address address,
                                   std::size_t bytes) {
  const LocalArray* array = locals_.near(address);
  if (!array) return Ruling::go_on;
  ++accesses_;
  const bool is_inside = array->span.holds(address) && array->span.holds(address + bytes - 1);
  // A whole array or struct may be copied with only a part of it set.
  const bool is_unwritten =
      is_inside && is_read(kind) && (bytes == 4 || bytes == 8) && holds_poison(address, bytes);
  if (is_inside && !is_unwritten) return Ruling::go_on;
  const Touch touch{.site = machine_.image.site_of(return_address),
                    .kind = kind,
                    .address = address,
                    .bytes = bytes};
  if (!is_inside)
    return stop_for({.access = touch.by(position_), .location = array->location_of(address)});
  unwritten_.report(touch, array->location_of(address), barriers_ > array->barriers_before);
  return Ruling::go_on;
}

void Observers::begin_local_array(const char* name, Span span, std::size_t element_bytes) {
  locals_.add(
      {.name = name, .span = span, .element_bytes = element_bytes, .barriers_before = barriers_});
}

std::size_t Observers::bytes_shown_to_host() const {
  std::size_t bytes = 0;
  for (const Region* region : shown_to_host_) bytes += region->bytes;
  return bytes;
}

}  // namespace gpulab::emulator
