#include "emulator/memory.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <cstring>
#include <gpulab/internal/poison.hpp>

#include "base/units.hpp"

namespace gpulab::emulator {
namespace {

constexpr std::size_t gap = 16 << 20, max_poisoned = 64 << 20, max_remembered = 256;

std::size_t whole_pages(std::size_t bytes) { return (bytes + 4095) / 4096 * 4096; }

void* map_nothing(void* at, std::size_t bytes) {
  return mmap(at, bytes, PROT_NONE,
              MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (at ? MAP_FIXED : 0), -1, 0);
}

std::string bytes_text(std::size_t count) {
  return plural(static_cast<std::int64_t>(count), "byte");
}

}  // namespace

std::string Region::describe(Report& report) const {
  const char* kind = std::array{
      "device", "constant", "shared", "managed", "pinned", "host"}[static_cast<std::size_t>(space)];
  if (origin == Origin::lab) return name;
  if (origin == Origin::variable)
    return name.empty() ? "the dynamic shared memory"
                        : fmt::format("the {} variable {}", kind, name);
  return fmt::format("the {} of {} memory from {}", bytes_text(bytes), kind, report.at(made));
}

std::string Region::describe(Address address, Report& report) const {
  const auto offset = static_cast<std::int64_t>(address - start),
             size = static_cast<std::int64_t>(element);
  if (origin == Origin::lab)
    return fmt::format("{}[{}]", name, (offset < 0 ? offset - size + 1 : offset) / size);
  return fmt::format("byte {} of {}", format_count(offset), describe(report));
}

std::string Region::describe_outside(Address address, std::size_t size, Report& report) const {
  const bool before = address < start;
  if (origin == Origin::lab) {
    return fmt::format("{}, {} its {}",
                       describe(before ? address : std::max(address, start + bytes), report),
                       before ? "before the start of" : "past the end of",
                       plural(static_cast<std::int64_t>(bytes / element), "element"));
  }
  return fmt::format("{} at offset {}, {} {}{}", bytes_text(size),
                     format_count(static_cast<std::int64_t>(address - start)),
                     before ? "before the start of" : "past the end of", describe(report),
                     origin == Origin::variable ? ", which has " + bytes_text(bytes) : "");
}

void fill_with_poison(Address start, std::size_t bytes, std::uint32_t word) {
  for (std::size_t at = 0; at < bytes; at += 4)
    std::memcpy(bytes_at(start + at), &word, std::min<std::size_t>(4, bytes - at));
}

bool holds_poison(Address address, std::size_t size) {
  std::uint32_t first = 0, last = 0;
  const auto starts_as = [&](const std::uint32_t& word) {
    return *bytes_at(address) == *bytes_at(address_of(&word) + address % 4);
  };
  if (size < 4) return starts_as(gpulab_detail::poison) || starts_as(gpulab_detail::float_poison);
  std::memcpy(&first, bytes_at(address), 4);
  std::memcpy(&last, bytes_at(address + size - 4), 4);
  return first == gpulab_detail::poison || last == gpulab_detail::poison ||
         first == gpulab_detail::float_poison;
}

Region* Regions::allocate(std::size_t bytes, Space space, int device, std::size_t margin) {
  if (bytes > device_bytes - bytes_in_use(device)) return nullptr;
  void* area = map_nothing(nullptr, whole_pages(bytes) + 2 * gap);
  if (area == MAP_FAILED) return nullptr;
  const Address start = address_of(area) + gap;
  if (mprotect(bytes_at(start - whole_pages(margin)), whole_pages(bytes) + 2 * whole_pages(margin),
               PROT_READ | PROT_WRITE) != 0) {
    munmap(area, whole_pages(bytes) + 2 * gap);
    return nullptr;
  }
  fill_with_poison(start, std::min(bytes, max_poisoned), gpulab_detail::poison);
  Region& region = add({start, bytes, space, Origin::allocated, device, gap});
  region.made = image().frames();
  return &region;
}

void Regions::release(Region& region, Frames frames) {
  map_nothing(bytes_at(region.start - gap), whole_pages(region.bytes) + 2 * gap);
  region.freed = true;
  region.freed_at = std::move(frames);
  region.shadow = Shadow();
  freed_.push_back(region.start);
  if (freed_.size() <= max_remembered) return;
  munmap(bytes_at(freed_.front() - gap), whole_pages(regions_.at(freed_.front()).bytes) + 2 * gap);
  remove(freed_.front());
  freed_.pop_front();
}

Region& Regions::add(Region region) {
  ++generation;
  region.stamp = call;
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
  return above != regions_.end() && above->first - address <= above->second.reach ? &above->second
                                                                                  : nullptr;
}

std::size_t Regions::bytes_in_use(int device) const {
  std::size_t bytes = 0;
  for (const auto& [start, region] : regions_) {
    if (!region.freed && region.origin == Origin::allocated && region.device == device)
      bytes += region.bytes;
  }
  return bytes;
}

void Regions::add_variables() {
  const std::map<std::string, Space> spaces = {
      {"device", Space::device}, {"constant", Space::constant}, {"managed", Space::managed}};
  for (const auto& symbol : image().symbols()) {
    if (!spaces.contains(symbol.space)) continue;
    add({symbol.start, symbol.bytes, spaces.at(symbol.space), Origin::variable, 0, 2048,
         symbol.name});
    saved_[{symbol.start, -1}].value.assign(bytes_at(symbol.start),
                                            bytes_at(symbol.start + symbol.bytes));
  }
}

void Regions::use_variables_of(int device) {
  for (const auto& [key, initial] : saved_) {
    Region& variable = regions_.at(key.first);
    if (key.second != -1 || variable.device == device || !variable.on_gpu()) continue;
    const int leaving = std::exchange(variable.device, device);
    if (image().is_read_only(variable.start)) continue;
    std::byte* place = bytes_at(variable.start);
    saved_[{variable.start, leaving}] = {{place, place + variable.bytes},
                                         std::move(variable.shadow)};
    auto own = saved_.extract({variable.start, device});
    std::ranges::copy(own ? own.mapped().value : initial.value, place);
    variable.shadow = own ? std::move(own.mapped().shadow) : Shadow(variable.bytes);
  }
}

void Regions::reset_variables_of(int device) {
  use_variables_of(device);
  for (const auto& [key, saved] : saved_) {
    if (key.second == -1 && !image().is_read_only(key.first))
      std::ranges::copy(saved.value, bytes_at(key.first));
  }
}

Regions& regions() {
  static auto* const all = new Regions;  // never destroyed, since other threads may outlive exit()
  return *all;
}

}  // namespace gpulab::emulator
