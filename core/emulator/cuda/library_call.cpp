#include "emulator/cuda/library_call.hpp"

#include "emulator/cuda/capture.hpp"

namespace gpulab::emulator {

bool run_library_call(const LibraryCall& call) {
  if (is_capturing(call.stream)) {
    capture(call.stream, [later = call](cudaStream_t stream) mutable {
      later.stream = stream;
      return run_library_call(later) ? cudaSuccess : cudaErrorInvalidValue;
    });
    return true;
  }
  Runtime& cuda = runtime();
  Stream* stream = call.stream ? stream_of(call.stream) : &cuda.order.legacy(call.device);
  if (!stream ||
      !std::ranges::all_of(call.uses, [&](const Extent& use) { return is_usable(use, call.name); }))
    return false;
  cuda.witness(
      evidence::LibraryCall{.frames = frames(), .library = call.library, .device = call.device});
  cuda.totals.stored_bytes = cuda.totals.reach = std::nullopt;
  if (cuda.suppresses_launches || cuda.budget.is_dry()) return true;
  begin_operation(*stream, evidence::Operation::Sort::call, call.name, frames());
  if (cuda.ledger) cuda.ledger->add_kernel(newest_on(*stream));
  std::size_t bytes_shown_to_host = 0;
  for (const Extent& use : call.uses) {
    record_use(cuda, use, stream->clock);
    const Region* region = region_of(cuda, use);
    if (!is_read(use.kind) && !(region && region->on_gpu())) bytes_shown_to_host += use.span();
  }
  call.work();
  cuda.authorship.credit_changes_to_gpu(bytes_shown_to_host);
  if (call.host_waits) host_waits(*stream);
  return true;
}

}  // namespace gpulab::emulator
