#include "emulator/machine/memory.hpp"

#include <sys/mman.h>

#include <cstring>
#include <gpulab/internal/poison.hpp>

namespace gpulab::emulator {
namespace {

constexpr std::size_t gap_bytes = 16 << 20, huge_page_bytes = 2 << 20;
constexpr std::size_t always_poisoned_bytes = 256 << 20, most_freed_remembered = 256;
constexpr std::size_t variable_reach = page_bytes / 2;  // each variable starts a page

std::size_t round_up(std::size_t bytes, std::size_t unit) {
  return (bytes + unit - 1) / unit * unit;
}

// With the gaps. A large one fills whole huge pages, which are ten times quicker to get.
std::size_t area_bytes(std::size_t bytes) {
  return round_up(bytes, huge_page_bytes) + 2 * gap_bytes;
}

void* map_nothing(void* at, std::size_t bytes) {
  return mmap(at, bytes, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0), -1, 0);
}

}  // namespace

void fill_with_poison(Address start, std::size_t bytes, std::uint32_t word) {
  std::array<std::uint32_t, 16> line;
  line.fill(word);
  std::size_t at = 0;
  for (; at + sizeof line <= bytes; at += sizeof line)
    std::memcpy(bytes_at(start + at), line.data(), sizeof line);
  std::memcpy(bytes_at(start + at), line.data(), bytes - at);
}

Region* Regions::allocate(const evidence::Buffer& buffer, std::size_t margin) {
  if (buffer.bytes > device_bytes - bytes_in_use(buffer.device)) return nullptr;
  void* area = map_nothing(nullptr, area_bytes(buffer.bytes));
  if (area == MAP_FAILED) return nullptr;
  const Address start = address_of(area) + gap_bytes;
  const bool is_large = buffer.bytes >= huge_page_bytes / 2 && !dry_;
  margin = round_up(margin, page_bytes);
  const std::size_t usable =
      round_up(buffer.bytes, is_large ? huge_page_bytes : page_bytes) + 2 * margin;
  if (mprotect(bytes_at(start - margin), usable, PROT_READ | PROT_WRITE) != 0) {
    munmap(area, area_bytes(buffer.bytes));
    return nullptr;
  }
  if (is_large) madvise(bytes_at(start - margin), usable, MADV_HUGEPAGE);
  // Code may ask for far more than it uses, and pages that stay untouched cost nothing.
  const std::size_t poisoned =
      std::min(buffer.bytes, std::max(always_poisoned_bytes, bytes_in_case_));
  Region& region = add(Region(buffer, start, gap_bytes));
  if (!dry_ && buffer.origin == Origin::allocated) region.poisoned_bytes = poisoned;
  fill_with_poison(start, region.poisoned_bytes, gpulab_detail::poison);
  return &region;
}

void Regions::release(Region& region, Frames frames, evidence::FreedBy by) {
  map_nothing(bytes_at(region.start - gap_bytes), area_bytes(region.bytes));
  region.freed = std::move(frames);
  region.freed_by = by;
  region.shadow = Shadow();
  freed_.push_back(region.start);
  if (freed_.size() <= most_freed_remembered) return;
  munmap(bytes_at(freed_.front() - gap_bytes), area_bytes(regions_.at(freed_.front()).bytes));
  remove(freed_.front());
  freed_.pop_front();
}

Region& Regions::add(Region region) {
  region.made_in_call = call_;
  const Address start = region.start;
  return regions_.insert_or_assign(start, std::move(region)).first->second;
}

void Regions::remove(Address start) { regions_.erase(start); }

Region* Regions::find(Address address) {
  const auto above = regions_.upper_bound(address);
  if (above != regions_.begin()) {
    Region& below = std::prev(above)->second;
    if (address - below.start < below.bytes + below.reach) return &below;
  }
  const bool is_just_before =
      above != regions_.end() && above->first - address <= above->second.reach;
  return is_just_before ? &above->second : nullptr;
}

Span Regions::unknown_around(Address address) const {
  const auto above = regions_.upper_bound(address);
  const Address end = above == regions_.end() ? UINTPTR_MAX : above->first - above->second.reach;
  if (above == regions_.begin()) return {0, end};
  const Region& below = std::prev(above)->second;
  const Address start = below.start + below.bytes + below.reach;
  return {start, end - start};
}

std::size_t Regions::bytes_in_use(int device) const {
  std::size_t bytes = 0;
  for (const auto& [start, region] : regions_) {
    if (!region.freed && region.origin == Origin::allocated && region.device == device)
      bytes += region.bytes;
  }
  return bytes;
}

void Regions::note_unseen_writes() {
  for (auto& [start, region] : regions_) region.has_unseen_writes = true;
}

void Regions::add_variables(const Image& image) {
  for (const auto& symbol : image.symbols()) {
    if (symbol.space == Space::pageable || symbol.space == Space::shared) continue;
    const auto [start, bytes] = symbol.span;
    add(Region(
        {.space = symbol.space, .origin = Origin::variable, .bytes = bytes, .name = symbol.name()},
        start, variable_reach));
    if (!image.is_read_only(start))
      variables_.push_back({.start = start, .initial = {bytes_at(start), bytes_at(start + bytes)}});
  }
}

void Regions::use_variables_of(int device) {
  for (auto& variable : variables_) {
    Region& region = regions_.at(variable.start);
    if (region.device == device || !region.on_gpu()) continue;
    std::byte* place = bytes_at(region.start);
    variable.set_aside[region.device] = {.value = {place, place + region.bytes},
                                         .shadow = std::move(region.shadow)};
    auto own = variable.set_aside.extract(device);
    std::ranges::copy(own ? own.mapped().value : variable.initial, place);
    region.shadow = own ? std::move(own.mapped().shadow) : Shadow(region.bytes);
    region.device = device;
  }
}

void Regions::reset_variables_of(int device) {
  use_variables_of(device);
  for (const auto& variable : variables_)
    std::ranges::copy(variable.initial, bytes_at(variable.start));
}

void Regions::begin_call(double work) {
  bytes_in_case_ = static_cast<std::size_t>(work) * sizeof(double);
  ++call_;
  for (auto& [start, region] : regions_) {
    if (!region.freed) region.shadow = Shadow(region.bytes);
    region.has_unseen_writes = true;
  }
  for (auto& variable : variables_) {
    for (auto& [device, copy] : variable.set_aside) copy.shadow = Shadow(copy.value.size());
  }
}

}  // namespace gpulab::emulator
