#include "worker/process/buffers.hpp"

#include <sys/mman.h>

#include "base/error.hpp"
#include "base/parallel.hpp"

namespace gpulab {
namespace {

// A page's first touch costs more than adding its elements, and must not fall in a sample.
void touch_pages(std::byte* start, std::size_t bytes) {
  parallel_for(bytes, 32 << 20, [&](std::size_t begin, std::size_t end) {
    madvise(start + begin, end - begin, MADV_POPULATE_READ);  // which maps many pages at a time
    for (volatile std::byte* byte = start + begin; byte < start + end; byte += 4096)
      *byte = std::byte{*byte};
  });
}

std::byte* map_slot(const Slot& slot, bool dry) {
  constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE,
                usable = PROT_READ | PROT_WRITE;
  void* area = mmap(nullptr, slot.span() + 2 * buffer_gap_bytes, PROT_NONE, anonymous, -1, 0);
  if (area == MAP_FAILED) throw Error("cannot map the buffers: {}", last_error());
  auto* start = static_cast<std::byte*>(area) + buffer_gap_bytes;
  const auto offset = static_cast<off_t>(slot.offset);
  const void* mapped =
      dry ? mmap(start, slot.span(), usable, anonymous | MAP_FIXED, -1, 0)
          : mmap(start, slot.span(), usable, MAP_SHARED | MAP_FIXED, worker_memory, offset);
  if (mapped == MAP_FAILED) throw Error("cannot map the buffers: {}", last_error());
  if (dry) return start + guard_bytes;
  touch_pages(start, slot.span());
  return start + guard_bytes;
}

}  // namespace

Buffers::Hidden::Hidden(const Buffers& buffers, std::vector<std::size_t> kept)
    : buffers_(buffers), kept_(std::move(kept)) {
  protect(PROT_NONE);
}

Buffers::Hidden::~Hidden() { protect(PROT_READ | PROT_WRITE); }

void Buffers::Hidden::protect(int access) const {
  for (std::size_t b = 0; b < buffers_.slots_.size(); ++b) {
    const Slot& slot = buffers_.slots_[b];
    // Scratch holds nothing of the result, and code that is given device buffers has no way to
    // the host's.
    if (has(kept_, b) || slot.role == Role::scratch || buffers_.on_device()) continue;
    std::byte* start = buffers_.host_[b] - guard_bytes;
    mprotect(start, slot.span(), access);
    if (access != PROT_NONE && !buffers_.dry_) touch_pages(start, slot.span());
  }
}

Buffers::Buffers(const protocol::Bind& bind, Devices* devices)
    : slots_(bind.slots), memory_(bind.memory), dry_(bind.dry), devices_(devices) {
  try {
    for (const auto& slot : slots_) host_.push_back(map_slot(slot, dry_));
    attach();
  } catch (const Error&) {
    release();
    throw;
  }
}

Buffers::~Buffers() { release(); }

void Buffers::release() {
  for (auto* data : device_) devices_->release(data, guard_bytes);
  for (std::size_t b = 0; b < host_.size(); ++b) {
    if (devices_ && !slots_[b].by_value) devices_->forget(host_[b], slots_[b]);
    if (b < pinned_) devices_->unpin(host_[b] - guard_bytes);
    munmap(host_[b] - guard_bytes - buffer_gap_bytes, slots_[b].span() + 2 * buffer_gap_bytes);
  }
}

void Buffers::attach() {
  device_.clear();
  pinned_ = 0;
  if (!devices_) return;
  for (const auto& slot : on_device() ? slots_ : std::vector<Slot>())
    device_.push_back(devices_->allocate(guard_bytes, slot.bytes, slot.tail()));
  for (; memory_ != Memory::host && pinned_ < slots_.size(); ++pinned_)
    devices_->pin(host_[pinned_] - guard_bytes, slots_[pinned_].span());
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (!slots_[b].by_value)
      devices_->label(on_device() ? device_[b] : host_[b], slots_[b], memory_);
  }
}

void Buffers::upload_poison_and_guards(const std::vector<Range>& poisoned) const {
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (!is_moved(b)) continue;
    const Slot& slot = slots_[b];
    devices_->upload(device_[b] - guard_bytes, host_[b] - guard_bytes, guard_bytes);
    devices_->upload(device_[b] + slot.bytes, host_[b] + slot.bytes, slot.tail());
    const bool is_nearly_there = slot.role == Role::out && !poisoned.empty();
    if (!is_input(slot.role) && !is_nearly_there)
      devices_->upload(device_[b], host_[b], slot.bytes);
  }
  for (const auto& [b, begin, end] : poisoned) {
    const std::size_t size = slots_[b].element_bytes;
    if (is_moved(b) && slots_[b].role == Role::out)
      devices_->upload(device_[b] + begin * size, host_[b] + begin * size, (end - begin) * size);
  }
}

void Buffers::upload_input(std::size_t buffer) const {
  if (is_moved(buffer) && is_input(slots_[buffer].role))
    devices_->upload(device_[buffer], host_[buffer], slots_[buffer].bytes);
}

void Buffers::upload_inputs() const {
  for (std::size_t b = 0; b < slots_.size(); ++b) upload_input(b);
}

void Buffers::download_outputs() const {
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (is_moved(b) && is_output(slots_[b].role))
      devices_->download(host_[b], device_[b], slots_[b].bytes);
  }
}

void Buffers::download_inputs_and_guards() const {
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (!is_moved(b)) continue;
    const Slot& slot = slots_[b];
    devices_->download(host_[b] - guard_bytes, device_[b] - guard_bytes, guard_bytes);
    devices_->download(host_[b] + slot.bytes, device_[b] + slot.bytes, slot.tail());
    if (slot.role == Role::in) devices_->download(host_[b], device_[b], slot.bytes);
  }
}

std::vector<std::byte> Buffers::glance() const {
  constexpr std::size_t places = 64;
  std::vector<std::byte> seen;
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    if (!is_output(slots_[b].role)) continue;
    // From the end, which a copy reaches last.
    for (std::size_t place = places; place > 0; --place)
      seen.push_back(host_[b][(slots_[b].bytes - 1) * place / places]);
  }
  return seen;
}

std::optional<std::pair<std::size_t, std::ptrdiff_t>> Buffers::locate(const void* address) const {
  for (std::size_t b = 0; b < slots_.size(); ++b) {
    const auto distance =
        reinterpret_cast<std::intptr_t>(address) - reinterpret_cast<std::intptr_t>(argument(b));
    const auto reach = static_cast<std::ptrdiff_t>(on_device() ? 0 : buffer_gap_bytes);
    if (distance >= -reach && distance < static_cast<std::ptrdiff_t>(slots_[b].bytes) + reach)
      return std::pair{b, distance};
  }
  return std::nullopt;
}

}  // namespace gpulab
