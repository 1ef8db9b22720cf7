#include "emulator/observers/authorship.hpp"

#include <cstring>

namespace gpulab::emulator {
namespace {

constexpr std::size_t most_probes = 255, most_uploads = 16;

}  // namespace

Authorship::Values Authorship::Output::values_at(Address start) const {
  Values values(offsets.size());
  for (std::size_t p = 0; p < offsets.size(); ++p)
    std::memcpy(&values[p], bytes_at(start + offsets[p]), element_bytes);
  return values;
}

void Authorship::Output::credit_changes(bool to_host) {
  const Values now = values_at(span.start);
  for (std::size_t p = 0; p < now.size(); ++p) {
    if (now[p] != last[p]) by_host[p] = to_host;
  }
  last = now;
}

// A kernel that only copies a result from the host is not its author. An input, or a fill with one
// value, that happens to equal the output proves nothing.
std::optional<Frames> Authorship::Output::upload_of_result() const {
  const std::set<std::uint64_t> distinct(last.begin(), last.end());
  if (distinct.size() < 8 || last == initial) return std::nullopt;
  const auto upload = std::ranges::find(uploads, last, &Upload::values);
  return upload == uploads.end() ? std::nullopt : std::optional(upload->frames);
}

void Authorship::watch(const Region& region) {
  Output output{.name = region.name,
                .span = {region.start, region.bytes},
                // Of a large struct, its start serves.
                .element_bytes = std::min(region.element_bytes, sizeof(std::uint64_t)),
                .on_gpu = region.on_gpu()};
  const std::size_t elements = region.bytes / region.element_bytes,
                    probes = std::min(elements, most_probes);
  for (std::size_t p = 0; p < probes; ++p)
    output.offsets.push_back((2 * p + 1) * elements / (2 * probes) * region.element_bytes);
  output.initial = output.last = output.values_at(region.start);
  output.by_host.resize(probes);
  outputs_.push_back(std::move(output));
}

void Authorship::forget_outputs_on_gpu() { std::erase_if(outputs_, std::mem_fn(&Output::on_gpu)); }

void Authorship::credit_changes_to_host() {
  for (Output& output : outputs_) output.credit_changes(true);
}

void Authorship::credit_changes_to_gpu(std::size_t bytes_shown) {
  bytes_from_gpu_ += bytes_shown;
  for (Output& output : outputs_) output.credit_changes(false);
}

bool Authorship::is_an_input_as_it_was(const Extent& arrived) const {
  return std::ranges::any_of(inputs_, [&](const Span& input) {
    return arrived.rows == 1 && arrived.width == input.bytes &&
           std::memcmp(bytes_at(arrived.start), bytes_at(input.start), input.bytes) == 0;
  });
}

void Authorship::note_copy(const Extent& to, const Region* to_region, const Extent& from,
                           const Region* from_region, const Frames& frames) {
  const bool from_gpu = from_region && from_region->on_gpu(),
             to_gpu = to_region && to_region->on_gpu();
  const auto is_an_output = [&](const Region* region) {
    return region && std::ranges::count(outputs_, region->name, &Output::name) > 0 &&
           region->origin == Origin::lab;
  };
  const bool from_input =
      from_region && from_region->origin == Origin::lab && !is_an_output(from_region);
  for (Output& output : outputs_) {
    for (std::size_t p = 0; p < output.offsets.size(); ++p) {
      const std::size_t offset = output.span.start + output.offsets[p] - to.start;
      const bool is_covered = offset < to.span() && (to.rows == 1 || offset % to.pitch < to.width);
      if (is_covered) output.by_host[p] = !from_gpu;
    }
    output.last = output.values_at(output.span.start);
    const bool could_be_result =
        !from_gpu && !from_input && to_gpu && from.rows == 1 && from.width == output.span.bytes;
    if (could_be_result && bytes_from_gpu_ == 0 && output.uploads.size() < most_uploads)
      output.uploads.push_back({.frames = frames, .values = output.values_at(from.start)});
  }
  // If the host then changes the output, the GPU has given it nothing to go on.
  const bool is_handed_back = is_an_output(to_region) && is_an_input_as_it_was(to);
  if (from_gpu && !to_gpu && !from_input && !is_handed_back)
    bytes_from_gpu_ += from.width * from.rows;
}

void Authorship::report(const evidence::Witness& witness) {
  credit_changes_to_host();
  for (const Output& output : outputs_) {
    witness(evidence::Authorship{
        .buffer = output.name,
        .probes = output.offsets.size(),
        .by_host = static_cast<std::size_t>(std::ranges::count(output.by_host, true)),
        .bytes = output.span.bytes,
        .bytes_from_gpu = bytes_from_gpu_,
        .uploaded = output.upload_of_result()});
  }
}

}  // namespace gpulab::emulator
