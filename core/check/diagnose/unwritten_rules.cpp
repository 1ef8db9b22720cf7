// Outputs that were written only in part. Where the written part ends is compared with the
// launches and copies that were seen.
#include "check/diagnose/descriptions.hpp"

namespace gpulab {
namespace {

using Count = std::int64_t;

// All that was written lies in the first `rows` rows and `columns` columns, and in the first
// `prefix` elements.
struct Written {
  Count rows = 0, columns = 0, prefix = 0, missing = 0;
  bool is_corner = true, is_prefix = true;  // whether all in there was
};

Written written_part(const Comparison& output) {
  Written written;
  for (std::size_t i = 0; i < output.size(); ++i) {
    if (output.marks[i] != Mark::right && output.marks[i] != Mark::wrong) continue;
    written.rows = static_cast<Count>(i / output.columns + 1);
    written.columns = std::max(written.columns, static_cast<Count>(i % output.columns + 1));
    written.prefix = static_cast<Count>(i + 1);
  }
  for (const std::size_t i : output.bad) {
    if (output.marks[i] != Mark::unwritten) continue;
    ++written.missing;
    written.is_prefix &= std::cmp_greater_equal(i, written.prefix);
    written.is_corner &= std::cmp_greater_equal(i / output.columns, written.rows) ||
                         std::cmp_greater_equal(i % output.columns, written.columns);
  }
  return written;
}

Diagnosis pattern(Kind kind, Texts seen, Texts advice) {
  return {.kind = kind,
          .weight = Weight::pattern,
          .seen = std::move(seen),
          .advice = std::move(advice),
          .is_about_output = true};
}

Diagnosis caused(Kind kind, Place place, Texts seen, const Text& cause) {
  return {.kind = kind,
          .weight = Weight::cause,
          .place = std::move(place),
          .seen = std::move(seen),
          .advice = {cause},
          .is_about_output = true};
}

// A copy as long as some buffer has elements, and as no buffer has bytes. One of several chunks may
// be that long by chance.
std::optional<evidence::Copy> copy_of_a_count(const Scene& scene) {
  const auto copies = scene.events<evidence::Copy>();
  for (const auto& copy : copies) {
    const bool is_a_chunk = std::ranges::count(copies, copy.frames, &evidence::Copy::frames) > 1;
    if (is_count_of_elements(copy.bytes, scene.problem()) && !is_a_chunk && copy.bytes > 16)
      return copy;
  }
  return std::nullopt;
}

std::optional<Diagnosis> elements_for_bytes(const Scene& scene, const Written& written) {
  const Comparison& output = scene.output();
  const std::size_t size = output.spec.element_bytes;
  const auto copy = copy_of_a_count(scene);
  const bool is_fraction = has(std::array{2UL, 4UL, 8UL}, size) && output.size() > 16 &&
                           written.is_prefix && written.missing > 0 &&
                           (std::cmp_equal(written.prefix, output.size() / size) ||
                            std::cmp_equal(written.prefix, (output.size() + size - 1) / size));
  // A launch or a team of threads can stop at such a fraction by chance.
  if (!copy && (!is_fraction || scene.sees_cuda || scene.team.threads > 1)) return std::nullopt;
  const Text if_wide = size == 4 ? phrase::a_quarter() : phrase::an_eighth();
  const Text seen = is_fraction
                        ? phrase::fraction_arrives(size == 2 ? phrase::half() : if_wide,
                                                   output.spec.name, written.prefix, output.size())
                        : summary_of(output);
  if (!copy) return caused(Kind::elements_for_bytes, {}, {seen}, phrase::elements_for_bytes());
  const Place place = scene.line_of(copy->frames);
  Diagnosis diagnosis =
      caused(Kind::elements_for_bytes, place, {seen, phrase::copies_a_count(place, copy->bytes)},
             phrase::elements_for_bytes());
  diagnosis.weight = Weight::root_cause;
  return diagnosis;
}

Diagnosis nothing_written(const Scene& scene) {
  const BufferSpec& spec = scene.output().spec;
  const Text seen =
      (spec.role == Role::in_out ? phrase::output_unchanged : phrase::output_unwritten)(spec.name);
  if (!scene.sees_cuda)
    return pattern(Kind::unwritten, {seen}, {phrase::result_belongs_in(spec.name)});
  if (scene.events<evidence::Launch>().empty() && scene.events<evidence::LibraryCall>().empty())
    return pattern(Kind::unwritten, {seen, phrase::no_kernel_launched()}, {});
  const bool has_copied_back =
      std::ranges::count(scene.events<evidence::Copy>(), evidence::Copy::Direction::from_gpu,
                         &evidence::Copy::direction) > 0;
  if (scene.memory != Memory::device && !has_copied_back)
    return pattern(Kind::unwritten, {seen, phrase::nothing_copied_back()}, {});
  return pattern(Kind::unwritten, {seen}, {phrase::follow_the_result()});
}

// Only blocks that are seen to store to the same elements, or that cannot tell themselves apart, do
// the same work. Otherwise the others may simply have done nothing.
std::optional<Diagnosis> first_block_only(const Scene& scene, const evidence::Launch& launch,
                                          const Text& seen) {
  if (!launch.lacks_block_index && scene.events<evidence::RepeatedStore>().empty())
    return std::nullopt;
  return caused(
      Kind::first_block_only, scene.line_of(launch.frames),
      {seen, phrase::first_block_only(launch_text(launch, scene))},
      launch.lacks_block_index ? phrase::lacks_block_index() : phrase::block_index_cancels());
}

Diagnoses tail(const Scene& scene, const Written& written) {
  const Comparison& output = scene.output();
  const Count count = std::ssize(output.got), over = count - written.prefix;
  const std::string first = output.name_at(static_cast<std::size_t>(written.prefix));
  const Text seen =
      over == 1 ? phrase::last_unwritten(first, count) : phrase::tail_unwritten(first, over, count);
  Diagnoses diagnoses;
  const auto launches = scene.events<evidence::Launch>();
  for (const auto& launch : launches) {
    const Count threads = launch.block.count(), blocks = launch.grid.count();
    if (blocks > 1 && threads == written.prefix) {
      if (auto diagnosis = first_block_only(scene, launch, seen)) diagnoses.push_back(*diagnosis);
    }
    if (launches.size() > 1 || threads == 0 || written.prefix % threads != 0 ||
        blocks != written.prefix / threads)
      continue;
    const Texts both = {seen, phrase::launch_covers(launch_text(launch, scene), written.prefix)};
    diagnoses.push_back(
        caused(Kind::tail_unwritten, scene.line_of(launch.frames), both, phrase::grid_too_small()));
    // Whether it is rounded down, or stops growing, shows only over several cases.
    if (over >= threads) continue;
    diagnoses.back().weight = Weight::pattern;
    diagnoses.back().shortfall = {.whole = count, .missing = over, .block_threads = threads};
  }
  diagnoses.push_back(pattern(Kind::tail_unwritten, {seen}, {phrase::look_at_the_end()}));
  diagnoses.back().shortfall = {.whole = count, .missing = over};
  return diagnoses;
}

std::optional<Diagnosis> corner_from_launch(const Scene& scene, const Written& written,
                                            const evidence::Launch& launch, const Text& seen) {
  const auto rows = static_cast<Count>(scene.output().rows),
             columns = static_cast<Count>(scene.output().columns);
  const Count across = launch.block.x, down = launch.block.y;
  if (launch.block.count() == 0 || launch.block.count() > 1024) return std::nullopt;
  // Either of x and y may count the rows.
  const auto covers_just_that = [&](Count x, Count y) {
    return (written.columns == std::min(columns, x) && written.rows == std::min(rows, y)) ||
           (written.columns == std::min(columns, y) && written.rows == std::min(rows, x));
  };
  const Count wide = launch.grid.x * across, high = launch.grid.y * down;
  if (launch.grid.count() > 1 && covers_just_that(across, down)) {
    if (auto diagnosis = first_block_only(scene, launch, seen)) return diagnosis;
  }
  if (!covers_just_that(wide, high)) return std::nullopt;
  const auto blocks = [](Count length, Count side) { return (length + side - 1) / side; };
  const bool by_rows =
      launch.grid.x == blocks(rows, across) && launch.grid.y == blocks(columns, down);
  const bool by_columns =
      launch.grid.x == blocks(columns, across) && launch.grid.y == blocks(rows, down);
  const Place place = scene.line_of(launch.frames);
  const Texts both = {seen, phrase::launch_spans(launch_text(launch, scene), wide, high)};
  if (by_rows || by_columns) return caused(Kind::axes_swapped, place, both, phrase::axes_swapped());
  return caused(written.rows < rows ? Kind::rows_unwritten : Kind::columns_unwritten, place, both,
                phrase::grid_falls_short());
}

Diagnoses corner(const Scene& scene, const Written& written) {
  const Comparison& output = scene.output();
  const auto rows = static_cast<Count>(output.rows), columns = static_cast<Count>(output.columns);
  const bool lacks_rows = written.rows < rows, lacks_columns = written.columns < columns;
  Texts parts;
  if (lacks_rows) parts.push_back(phrase::last_rows(rows - written.rows, rows));
  if (lacks_columns) parts.push_back(phrase::last_columns(columns - written.columns, columns));
  const Text seen =
      (lacks_rows ? phrase::rows_unwritten : phrase::columns_unwritten)(output.spec.name, parts);
  Diagnoses diagnoses;
  for (const auto& launch : scene.events<evidence::Launch>()) {
    if (auto diagnosis = corner_from_launch(scene, written, launch, seen))
      diagnoses.push_back(*diagnosis);
  }
  diagnoses.push_back(pattern(lacks_rows ? Kind::rows_unwritten : Kind::columns_unwritten, {seen},
                              {phrase::look_at_the_end()}));
  if (!lacks_columns)
    diagnoses.back().shortfall = {.whole = rows, .missing = rows - written.rows, .in_rows = true};
  return diagnoses;
}

Diagnosis gaps(const Comparison& output, const Written& written) {
  const auto first = std::ranges::find(output.marks, Mark::unwritten);
  const auto next_written = std::find_if(first, output.marks.end(), [](Mark mark) {
    return mark == Mark::right || mark == Mark::wrong;
  });
  const std::string name = output.name_at(static_cast<std::size_t>(first - output.marks.begin()));
  return pattern(Kind::gaps_unwritten,
                 {phrase::gaps_unwritten(written.missing, output.size(),
                                         phrase::elements(next_written - first), name)},
                 {phrase::look_at_the_index()});
}

Diagnoses by_shape(const Scene& scene, const Written& written) {
  if (written.prefix == 0) return {nothing_written(scene)};
  if (scene.output().is_grid() && written.is_corner) return corner(scene, written);
  return written.is_prefix ? tail(scene, written) : Diagnoses{gaps(scene.output(), written)};
}

}  // namespace

// Threads that do each other's work explain why some is left undone.
Diagnosis same_elements(const evidence::RepeatedStore& store, const Text& what_is_missing,
                        const Scene& scene) {
  const evidence::ThreadId &earlier = store.earlier.thread.value(),
                           &later = store.later.thread.value();
  const Place place = scene.line_of(store.later.frames);
  return caused(
      Kind::same_elements, place,
      {what_is_missing, phrase::blocks_store_alike(place, thread_text(earlier), thread_text(later),
                                                   location_text(store.location, scene))},
      earlier.block_number == later.block_number ? phrase::index_repeats_in_threads()
                                                 : phrase::index_repeats_in_blocks());
}

Diagnoses diagnose_unwritten(const Scene& scene) {
  const Written written = written_part(scene.output());
  Diagnoses diagnoses;
  if (auto diagnosis = elements_for_bytes(scene, written)) diagnoses.push_back(*diagnosis);
  if (written.missing == 0) return diagnoses;
  append(diagnoses, by_shape(scene, written));
  const auto* store = evidence::first_of_type<evidence::RepeatedStore>(scene.evidence.events);
  if (store && written.prefix > 0)
    diagnoses.push_back(same_elements(*store, diagnoses.back().seen.at(0), scene));
  return diagnoses;
}

}  // namespace gpulab
