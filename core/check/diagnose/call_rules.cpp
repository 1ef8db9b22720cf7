// Launches and other calls that CUDA refuses.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

std::string error_text(const evidence::CudaError& error) {
  return fmt::format("{} ({})", error.text, error.name);
}

// Code that stops or prints may well have looked at the error.
bool went_on_in_silence(const Scene& scene) {
  return !scene.evidence.death && scene.evidence.printed.empty();
}

// A block's size is chosen, and is a round number. The number of blocks follows from the data.
bool looks_swapped(const evidence::Launch& launch) {
  const bool is_flat =
      launch.grid.count() == launch.grid.x && launch.block.count() == launch.block.x;
  return is_flat && launch.grid.x % 32 == 0 && launch.grid.x <= 1024;
}

Texts broken_limit(const evidence::RefusedLaunch& event) {
  constexpr std::uint32_t most_along_y = 65535;
  const auto& launch = event.launch;
  const std::int64_t threads = launch.block.count();
  if (event.error.name == "cudaErrorCooperativeLaunchTooLarge") return {phrase::must_be_resident()};
  if (launch.grid.count() == 0) return {phrase::no_blocks()};
  if (threads == 0) return {phrase::no_threads()};
  if (threads > 1024 && looks_swapped(launch))
    return {phrase::too_many_threads(threads), phrase::blocks_come_first()};
  if (threads > 1024) return {phrase::too_many_threads(threads)};
  if (launch.block.z > 64) return {phrase::block_too_deep()};
  if (launch.grid.y > most_along_y) return {phrase::grid_too_long("y", launch.grid.y)};
  if (launch.grid.z > most_along_y) return {phrase::grid_too_long("z", launch.grid.z)};
  if (launch.grid.x > INT32_MAX) return {phrase::grid_too_wide()};
  if (threads > event.most_threads) return {phrase::over_launch_bounds(event.most_threads)};
  if (!event.most_shared_bytes) return {phrase::other_launch_limits()};
  const Text dynamic = phrase::bytes(launch.dynamic_shared_bytes),
             limit = phrase::bytes(*event.most_shared_bytes);
  if (event.static_shared_bytes == 0) return {phrase::shared_over_limit(dynamic, limit)};
  return {phrase::shared_sum_over_limit(phrase::bytes(event.static_shared_bytes), dynamic, limit)};
}

}  // namespace

Diagnosis diagnose(const evidence::RefusedLaunch& event, const Scene& scene) {
  const bool is_empty = event.launch.grid.count() == 0 || event.launch.block.count() == 0;
  Diagnosis diagnosis{
      .kind = Kind::bad_launch,
      .weight = is_empty ? Weight::empty_launch : Weight::refused_call,
      .place = scene.line_of(event.launch.frames),
      .seen = {phrase::launch_refused(launch_text(event.launch, scene), error_text(event.error))},
      .advice = broken_limit(event)};
  if (scene.events<evidence::ErrorQuery>().empty())
    diagnosis.advice.push_back(phrase::ask_for_last_error());
  return diagnosis;
}

Diagnosis diagnose(const evidence::FailedCall& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::cuda_error,
          .weight = Weight::refused_call,
          .place = place,
          .seen = {phrase::call_failed(place, event.call, error_text(event.error))},
          .advice = went_on_in_silence(scene) ? Texts{phrase::check_every_call()} : Texts()};
}

Diagnosis diagnose(const evidence::NoAddress& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::null_pointer,
          .place = place,
          .seen = {phrase::no_address(place, event.call)},
          .advice = {phrase::needs_an_address(event.call)}};
}

Diagnosis diagnose(const evidence::AddressOfPointer& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::address_of_pointer,
          .place = place,
          .seen = {phrase::address_of_pointer(place, event.call, event.buffer)},
          .advice = {phrase::takes_the_pointer()}};
}

Diagnosis diagnose(const evidence::HostsFunctionPointer& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::host_pointer,
          .place = place,
          .seen = {phrase::calls_hosts_function(place, thread_text(event.thread))},
          .advice = {phrase::function_is_a_stand_in()}};
}

Diagnosis diagnose(const evidence::WrongDirection& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  const auto side = [](bool gpu) { return gpu ? "Device" : "Host"; };
  const auto space = [](bool gpu) { return gpu ? phrase::space_gpu() : phrase::space_host(); };
  const std::string told =
      fmt::format("cudaMemcpy{}To{}", side(event.told_from_gpu), side(event.told_to_gpu));
  const bool is_reversed =
      event.told_to_gpu == event.is_from_gpu && event.told_from_gpu == event.is_to_gpu;
  return {
      .kind = Kind::copy_direction,
      .place = place,
      .seen = {phrase::wrong_direction(place, event.call, told, space(event.is_to_gpu),
                                       space(event.is_from_gpu))},
      .advice = {is_reversed ? phrase::direction_is_reversed() : phrase::look_at_both_pointers()}};
}

// CUDA only returns an error, which spoils no result. But it would free a lab's device buffer.
Diagnosis diagnose(const evidence::BadFree& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  Diagnosis diagnosis{.kind = Kind::bad_free,
                      .weight = scene.evidence.death ? Weight::refused_call : Weight::warning,
                      .place = place,
                      .seen = {phrase::frees_foreign(place, event.call)},
                      .advice = {phrase::free_each_once()}};
  if (!event.location) return diagnosis;
  const evidence::Buffer& buffer = event.location->buffer;
  if (event.is_hosts) {
    diagnosis.weight = Weight::fault;
    diagnosis.seen = {phrase::host_frees_cudas(place, buffer_text(buffer, scene))};
    diagnosis.advice = {phrase::freed_only_by(
        buffer.space == evidence::Space::pinned ? "cudaFreeHost" : "cudaFree")};
  } else if (buffer.freed) {
    diagnosis.seen = {phrase::frees_again(place, event.call, scene.line_of(*buffer.freed))};
  } else if (buffer.origin == evidence::Origin::lab) {
    diagnosis.seen = {phrase::frees_callers(place, event.call, buffer.name)};
    if (buffer.on_gpu()) diagnosis.weight = Weight::fault;
  }
  return diagnosis;
}

Diagnosis diagnose(const evidence::BadStream& event, const Scene& scene) {
  using enum evidence::BadStream::Sort;
  const Place place = scene.line_of(event.frames);
  if (event.sort == of_other_device)
    return {.kind = Kind::wrong_device,
            .place = place,
            .seen = {phrase::stream_of_other_gpu(place, event.stream_device, event.current_device)},
            .advice = {phrase::stream_has_an_owner()}};
  if (event.sort == default_destroyed)
    return {.kind = Kind::bad_stream,
            .weight = Weight::refused_call,
            .place = place,
            .seen = {phrase::default_stream_destroyed(place)},
            .advice = {phrase::stream_never_stored()}};
  return {.kind = Kind::bad_stream,
          .place = place,
          .seen = {(event.sort == destroyed ? phrase::stream_destroyed
                                            : phrase::stream_never_created)(place)},
          .advice = {phrase::life_of_a_stream()}};
}

Diagnosis diagnose(const evidence::BlasMisuse& event, const Scene& scene) {
  using enum evidence::BlasMisuse::Sort;
  const Place place = scene.line_of(event.frames);
  const auto fault = [&](Kind kind, const Text& seen, const Text& advice) {
    return Diagnosis{.kind = kind, .place = place, .seen = {seen}, .advice = {advice}};
  };
  switch (event.sort) {
    case leading_dimension:
      return fault(Kind::cuda_error,
                   phrase::blas_leading(place, event.call, event.matrix, event.leading, event.rows),
                   phrase::blas_is_column_major());
    case matrix_on_host:
      return fault(Kind::host_pointer,
                   phrase::blas_matrix_elsewhere(place, event.matrix, event.call),
                   phrase::blas_pass_copy());
    case matrix_on_other_device:
      return fault(Kind::wrong_device,
                   phrase::blas_matrix_elsewhere(place, event.matrix, event.call),
                   phrase::blas_pass_copy());
    case scalars_on_device:
      return fault(Kind::device_pointer, phrase::blas_scalars_on_device(place),
                   phrase::blas_pointer_mode());
    case scalars_on_host:
      return fault(Kind::host_pointer, phrase::blas_scalars_on_host(place),
                   phrase::blas_pointer_mode());
    default: return fault(Kind::cuda_error, phrase::blas_no_handle(place), phrase::blas_create());
  }
}

Diagnosis diagnose(const evidence::BadTexture& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  if (event.is_outside)
    return {.kind = Kind::out_of_bounds,
            .place = place,
            .seen = {phrase::outside_surface(place, thread_text(event.thread))},
            .advice = {phrase::surface_x_is_bytes()}};
  return {.kind = Kind::null_pointer,
          .place = place,
          .seen = {phrase::no_such_texture(place, thread_text(event.thread))},
          .advice = {phrase::life_of_a_texture()}};
}

Diagnosis diagnose(const evidence::GpuCodeCalled& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {
      .kind = Kind::kernel_called,
      .place = place,
      .seen = {(event.by_host ? phrase::host_calls_gpu_code : phrase::kernel_calls_kernel)(place)},
      .advice = {event.by_host ? phrase::start_with_brackets() : phrase::call_device_functions()}};
}

Diagnosis diagnose(const evidence::WindowsPath& event, const Scene& scene) {
  const Place place = scene.line_of(event.frames);
  return {.kind = Kind::missing_file,
          .weight = Weight::warning,
          .place = place,
          .seen = {phrase::windows_path(place, event.path)},
          .advice = {phrase::name_a_file_without_a_drive()}};
}

}  // namespace gpulab
