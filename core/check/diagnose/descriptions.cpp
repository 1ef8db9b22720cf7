#include "check/diagnose/descriptions.hpp"

#include "base/error.hpp"
#include "runner/verify.hpp"

namespace gpulab {
namespace {

std::string index_text(std::uint64_t number, evidence::Sides sides) {
  const std::uint64_t across = std::max(sides.x, 1U), down = std::max(sides.y, 1U);
  const std::uint64_t x = number % across, y = number / across % down, z = number / across / down;
  if (sides.z > 1) return fmt::format("({}, {}, {})", x, y, z);
  return sides.y > 1 ? fmt::format("({}, {})", x, y) : std::to_string(number);
}

// "1 block", "3 x 2 blocks"
Text sides_text(evidence::Sides sides, const Phrase& counted, const Phrase& shaped) {
  if (sides.z != 1) return shaped(fmt::format("{} x {} x {}", sides.x, sides.y, sides.z));
  return sides.y != 1 ? shaped(fmt::format("{} x {}", sides.x, sides.y)) : counted(sides.x);
}

Text space_text(evidence::Space space) {
  constexpr std::array names{&phrase::space_device, &phrase::space_constant, &phrase::space_shared,
                             &phrase::space_local,  &phrase::space_managed,  &phrase::space_pinned,
                             &phrase::space_host};
  return (*names.at(static_cast<std::size_t>(space)))();
}

}  // namespace

Text thread_text(const evidence::ThreadId& thread) {
  return phrase::thread_of_block(index_text(thread.thread_number, thread.block),
                                 index_text(thread.block_number, thread.grid));
}

Text access_text(const evidence::Access& access, const Text& what, const Scene& scene) {
  Text who = access.call.empty() ? phrase::the_host() : phrase::verbatim(access.call);
  if (access.host_thread) who = phrase::host_thread(*access.host_thread);
  if (access.in_region) who = phrase::the_device();
  if (access.thread) who = thread_text(*access.thread);
  const bool is_update = is_atomic(access.kind) && access.kind != evidence::AccessKind::signal;
  const Phrase& if_not_read = is_update ? phrase::updates : phrase::writes;
  return (is_read(access.kind) ? phrase::reads : if_not_read)(scene.line_of(access.frames), who,
                                                              what);
}

Text buffer_text(const evidence::Buffer& buffer, const Scene& scene) {
  if (buffer.origin == evidence::Origin::lab) return phrase::verbatim(buffer.name);
  if (buffer.origin != evidence::Origin::variable) {
    const Text bytes = phrase::bytes(buffer.bytes), space = space_text(buffer.space);
    const Place made = scene.line_of(buffer.made);
    return made ? phrase::allocation(bytes, space, made)
                : phrase::unplaced_allocation(bytes, space);
  }
  if (buffer.space == evidence::Space::local) return phrase::own_array(buffer.name);
  return buffer.name.empty() ? phrase::dynamic_shared()
                             : phrase::variable(space_text(buffer.space), buffer.name);
}

Text location_text(const evidence::Location& location, const Scene& scene) {
  const evidence::Buffer& buffer = location.buffer;
  if (buffer.element_bytes == 0)
    return phrase::byte_of(location.offset, buffer_text(buffer, scene));
  const auto index = static_cast<std::int64_t>(
      std::floor(static_cast<double>(location.offset) / static_cast<double>(buffer.element_bytes)));
  if (buffer.origin == evidence::Origin::lab)
    return phrase::verbatim(fmt::format("{}[{}]", buffer.name, index));
  return phrase::element_of(index, buffer_text(buffer, scene));
}

Text outside_text(const std::string& name, std::int64_t element, std::size_t elements) {
  const Phrase& where = element < 0 ? phrase::element_before_start : phrase::element_past_end;
  return where(fmt::format("{}[{}]", name, element), phrase::elements(elements));
}

Text launch_text(const evidence::Launch& launch, const Scene& scene) {
  const Place place = scene.line_of(launch.frames);
  return phrase::launched(place ? phrase::verbatim(place->text()) : phrase::the_code(),
                          sides_text(launch.grid, phrase::blocks, phrase::grid_of),
                          sides_text(launch.block, phrase::threads, phrase::block_of));
}

Text operation_text(const evidence::Operation& operation, const Scene& scene) {
  using enum evidence::Operation::Sort;
  const Place place = scene.line_of(operation.frames);
  if (operation.sort == kernel) return phrase::kernel_at(operation.name, place);
  return operation.sort == call ? phrase::call_at(operation.name, place) : phrase::copy_at(place);
}

Diagnosis at_last_launch(Diagnosis diagnosis, const Scene& scene) {
  const auto launches = scene.events<evidence::Launch>();
  if (launches.empty()) return diagnosis;
  diagnosis.seen.push_back(phrase::sentence(launch_text(launches.back(), scene)));
  diagnosis.place = scene.line_of(launches.back().frames);
  return diagnosis;
}

Text summary_of(const Comparison& output) {
  const std::size_t i = output.bad.at(0);
  const Element element = output.element;
  const Phrase& as_before =
      output.spec.role == Role::in_out ? phrase::element_unchanged : phrase::element_unwritten;
  const Text first =
      output.marks[i] == Mark::unwritten
          ? as_before(output.name_at(i))
          : phrase::element_is(output.name_at(i), format_element(element, output.got[i]),
                               format_element(element, output.expected[i]));
  if (output.size() == 1) return phrase::sentence(first);
  return phrase::summary(first, phrase::wrong_count(output.bad.size(), output.size()));
}

bool is_size_of_a_buffer(std::size_t bytes, const Problem& problem) {
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    if (bytes == problem.bytes(b)) return true;
  }
  return false;
}

bool is_count_of_elements(std::size_t bytes, const Problem& problem) {
  for (std::size_t b = 0; b < problem.buffers().size(); ++b) {
    if (bytes == problem.elements(b)) return !is_size_of_a_buffer(bytes, problem);
  }
  return false;
}

bool explains(const Comparison& output, const std::function<bool(std::size_t)>& fits,
              std::size_t most) {
  std::size_t tried = 0, fitting = 0;
  for (const std::size_t i : output.bad) {
    if (output.marks[i] != Mark::wrong) continue;
    fitting += fits(i) ? 1 : 0;
    ++tried;
    const bool is_hopeless = tried - fitting > 8 + tried / 2;
    if (tried == most || is_hopeless) break;
  }
  const std::size_t fewest = is_floating(output.element) ? 4 : 12;
  return tried >= fewest && fitting * 10 >= tried * 9;
}

bool fits_other_inputs(const Scene& scene, const BufferViews& views) {
  const Comparison& output = scene.output();
  try {
    const Reference other = reference_for(
        scene.problem(), views, {.buffer = output.buffer, .end = output.size()}, output.field);
    return explains(output, [&](std::size_t i) {
      return std::abs(output.got[i] - other.values[i]) <= other.allowed[i];
    });
  } catch (const Error&) {
    return false;  // the lab refuses such inputs
  }
}

}  // namespace gpulab
