#include "check/diagnose/authorship_rules.hpp"

#include "base/units.hpp"

namespace gpulab {
namespace {

// The host may finish a tail, or mirror a half.
constexpr double most_by_host = 0.55;

double share_by_host(const evidence::Authorship& output) {
  return static_cast<double>(output.by_host) /
         static_cast<double>(std::max<std::size_t>(output.probes, 1));
}

Diagnosis not_on_gpu(const Text& seen, const Place& place = {}) {
  return {.kind = Kind::not_on_gpu,
          .place = place,
          .seen = {seen},
          .advice = {phrase::compute_it_on_gpu()}};
}

}  // namespace

Author author_of(const evidence::Authorship& output) {
  constexpr std::size_t densest_packing = 64;  // a bit for each element of 8 bytes
  if (output.uploaded) return Author::host;
  if (share_by_host(output) <= most_by_host) return Author::gpu;
  return output.bytes_from_gpu * densest_packing < output.bytes ? Author::host : Author::unknown;
}

Diagnosis diagnose_hosts_work(const evidence::Authorship& output, const Place& upload) {
  if (output.uploaded)
    return not_on_gpu(phrase::result_was_uploaded(output.buffer, upload), upload);
  const std::string share = format_percent(share_by_host(output));
  if (output.bytes_from_gpu == 0)
    return not_on_gpu(phrase::host_wrote_everything(share, output.buffer));
  return not_on_gpu(
      phrase::host_wrote_output(share, output.buffer, phrase::bytes(output.bytes_from_gpu)));
}

std::optional<Diagnosis> diagnose_idle_call(double share_right, Backend backend) {
  if (share_right <= most_by_host) return std::nullopt;
  return not_on_gpu((backend == Backend::cuda
                         ? phrase::right_without_kernels
                         : phrase::right_without_regions)(format_percent(share_right)));
}

}  // namespace gpulab
