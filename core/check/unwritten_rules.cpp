#include "base/units.hpp"
#include "check/rules.hpp"

namespace gpulab {
namespace {

using Count = std::int64_t;

// All that was written lies in the first `rows` rows and `columns` columns, and in the first
// `prefix` elements.
struct Written {
  Count rows = 0, columns = 0, prefix = 0, missing = 0;
  bool is_corner = true, is_prefix = true;  // whether all in there was
};

Written written_part(const Comparison& c) {
  Written w;
  for (std::size_t i = 0; i < c.size(); ++i) {
    if (c.marks[i] != Mark::right && c.marks[i] != Mark::wrong) continue;
    w.rows = static_cast<Count>(i / c.columns + 1);
    w.columns = std::max(w.columns, static_cast<Count>(i % c.columns + 1));
    w.prefix = static_cast<Count>(i + 1);
  }
  for (const std::size_t i : c.bad) {
    if (c.marks[i] != Mark::unwritten) continue;
    ++w.missing;
    w.is_prefix &= std::cmp_greater_equal(i, w.prefix);
    w.is_corner &= std::cmp_greater_equal(i / c.columns, w.rows) ||
                   std::cmp_greater_equal(i % c.columns, w.columns);
  }
  return w;
}

Finding caused(const char* kind, std::string message, std::string cause,
               const SeenLaunch* launch = nullptr) {
  return {Severity::error,
          kind,
          std::move(message),
          "Likely cause: " + std::move(cause),
          launch ? launch->place : std::nullopt,
          Insight::cause};
}

Finding pattern(const char* kind, std::string message, std::string hint) {
  return {Severity::error, kind, std::move(message), std::move(hint), {}, Insight::pattern};
}

std::string fraction_name(std::size_t parts) {
  return parts == 2 ? "half" : parts == 4 ? "a quarter" : "an eighth";
}

// A copy as long as some buffer has elements, and as no buffer has bytes.
const SeenCopy* copy_of_a_count(const Evidence& e) {
  const Problem& problem = e.workload.problem();
  for (const auto& copy : e.seen.copies) {
    bool as_elements = false, as_bytes = false;
    for (std::size_t b = 0; b < problem.lab().buffers.size(); ++b) {
      as_elements |= copy.bytes == problem.elements(b);
      as_bytes |= copy.bytes == problem.bytes(b);
    }
    if (as_elements && !as_bytes && copy.bytes > 16) return &copy;
  }
  return nullptr;
}

std::optional<Finding> elements_for_bytes(const Evidence& e, const Written& w) {
  const Comparison& c = e.output;
  const std::size_t size = size_of(c.spec.element);
  const SeenCopy* copy = copy_of_a_count(e);
  const bool fraction = size > 1 && c.size() > 16 && w.is_prefix && w.missing > 0 &&
                        (std::cmp_equal(w.prefix, c.size() / size) ||
                         std::cmp_equal(w.prefix, (c.size() + size - 1) / size));
  // A launch or a team of threads can stop at such a fraction by chance.
  if (!copy && (!fraction || e.sees_cuda || e.threads > 1)) return std::nullopt;
  Finding finding =
      caused("elements-for-bytes",
             fraction ? fmt::format("Only {} of {} arrives: the first {} of {} elements.",
                                    fraction_name(size), c.spec.name, format_count(w.prefix),
                                    format_count(std::ssize(c.got)))
                      : c.summary(),
             "a size is given in elements where bytes are needed.");
  finding.insight = copy ? Insight::wrong_size : Insight::cause;
  if (!copy) return finding;
  finding.place = copy->place;
  finding.message += fmt::format("\n{} copies {} bytes, which is the number of elements.",
                                 copy->place ? copy->place->text() : "The code",
                                 format_count(static_cast<Count>(copy->bytes)));
  return finding;
}

Finding nothing_written(const Evidence& e) {
  const std::string& name = e.output.spec.name;
  std::string message = e.output.spec.role == Role::in_out
                            ? name + " is unchanged: none of it was written."
                            : name + " was never written.";
  if (!e.sees_cuda)
    return pattern("unwritten", message,
                   fmt::format("The result must be in {} when the function returns.", name));
  if (e.seen.busy_devices.empty())
    return pattern("unwritten", message + "\nNo kernel was launched.", "");
  const bool copied_back = std::ranges::any_of(
      e.seen.copies, [](const SeenCopy& copy) { return copy.direction == "d2h"; });
  if (e.memory != Memory::device && !copied_back)
    return pattern("unwritten", message + "\nNothing was copied back from the GPU.", "");
  return pattern("unwritten", message,
                 "Likely cause: the kernel stores nothing, or its result is in another buffer than "
                 "the one that is read.");
}

// The fewest equal parts that leave this much over.
Count parts_leaving(Count whole, Count over) {
  for (Count parts = 2; parts <= 64 && parts <= whole; ++parts) {
    if (whole % parts == over) return parts;
  }
  return 0;
}

std::optional<Finding> remainder(const Evidence& e, const std::string& message, Count whole,
                                 Count over, const char* what) {
  for (const auto& [parts, workers] : {std::pair{e.gpus, "GPUs"}, {e.threads, "threads"}}) {
    if (parts < 2 || whole % parts != over) continue;
    return caused(
        "remainder-dropped",
        message + fmt::format("\n{} divided among {} {} leaves {} over.", format_count(whole),
                              parts, workers, over),
        fmt::format("the {} get equal slices, rounded down, and the last {} belong to none.",
                    workers, what));
  }
  return std::nullopt;
}

Finding tail(const Evidence& e, const Written& w) {
  const Comparison& c = e.output;
  const Count count = std::ssize(c.got), over = count - w.prefix;
  const std::string first = c.name_at(static_cast<std::size_t>(w.prefix));
  const std::string message =
      fmt::format("{} never written: the last {} of {} elements.",
                  over == 1 ? first + " was" : first + " and all after it were", format_count(over),
                  format_count(count));
  if (auto finding = remainder(e, message, count, over, "elements")) return *finding;
  for (const auto& launch : e.seen.launches) {
    if (launch.blocks() > 1 && launch.threads() == w.prefix) {
      return caused("first-block-only",
                    fmt::format("{}\n{}, and only the first block's worth was written.", message,
                                launch.text()),
                    "the index lacks blockIdx, so every block works on the same elements.",
                    &launch);
    }
    if (launch.threads() > 0 && launch.blocks() == w.prefix / launch.threads() &&
        w.prefix % launch.threads() == 0 && e.seen.launches.size() == 1) {
      return caused("tail-unwritten",
                    fmt::format("{}\n{}, which covers {} elements.", message, launch.text(),
                                format_count(w.prefix)),
                    over < launch.threads()
                        ? "the number of blocks is rounded down. It must be rounded up."
                        : "the grid does not grow with the size.",
                    &launch);
    }
  }
  return pattern("tail-unwritten", message,
                 parts_leaving(count, over) > 0
                     ? "Likely cause: the work is split in equal parts and the remainder is "
                       "dropped, or a bound is one too small."
                     : "Likely cause: a loop, a grid or a copy ends too early.");
}

std::optional<Finding> corner_from_launch(const Comparison& c, const Written& w,
                                          const SeenLaunch& launch, const std::string& message) {
  const auto rows = static_cast<Count>(c.rows), columns = static_cast<Count>(c.columns);
  const auto [across, down, deep] = launch.block;
  if (across * down == 0) return std::nullopt;
  const std::string seen =
      fmt::format("{}\n{}, which is {} across and {} down.", message, launch.text(),
                  launch.grid[0] * across, launch.grid[1] * down);
  const auto is = [&](Count x, Count y) {
    return (w.columns == std::min(columns, x) && w.rows == std::min(rows, y)) ||
           (w.columns == std::min(columns, y) && w.rows == std::min(rows, x));
  };
  if (!is(launch.grid[0] * across, launch.grid[1] * down)) {
    if (launch.blocks() == 1 || !is(across, down)) return std::nullopt;
    return caused("first-block-only", seen,
                  "the indices lack blockIdx, so every block works on the same elements.", &launch);
  }
  const auto blocks = [](Count length, Count side) { return (length + side - 1) / side; };
  const bool by_rows =
      launch.grid[0] == blocks(rows, across) && launch.grid[1] == blocks(columns, down);
  const bool by_columns =
      launch.grid[0] == blocks(columns, across) && launch.grid[1] == blocks(rows, down);
  if (by_rows || by_columns)
    return caused(
        "axes-swapped", seen,
        "the grid's x and y are swapped: the launch and the kernel disagree on which counts rows.",
        &launch);
  return caused(w.rows < rows ? "rows-unwritten" : "columns-unwritten", seen,
                "the number of blocks is rounded down, or comes from another size.", &launch);
}

Finding corner(const Evidence& e, const Written& w) {
  const Comparison& c = e.output;
  const auto rows = static_cast<Count>(c.rows), columns = static_cast<Count>(c.columns);
  Strings parts;
  if (w.rows < rows) parts.push_back(fmt::format("the last {} of {} rows", rows - w.rows, rows));
  if (w.columns < columns)
    parts.push_back(fmt::format("the last {} of {} columns", columns - w.columns, columns));
  const std::string message =
      fmt::format("Whole {} of {} were never written: {}.", w.rows < rows ? "rows" : "columns",
                  c.spec.name, join(parts, " and "));
  for (const auto& launch : e.seen.launches) {
    if (auto finding = corner_from_launch(c, w, launch, message)) return *finding;
  }
  if (w.columns == columns) {
    if (auto finding = remainder(e, message, rows, rows - w.rows, "rows")) return *finding;
    if (rows - w.rows > 1 && parts_leaving(rows, rows - w.rows) > 0)
      return caused(
          "rows-unwritten", message,
          "the rows are split in equal blocks, rounded down, and the remainder belongs to none.");
  }
  return pattern(w.rows < rows ? "rows-unwritten" : "columns-unwritten", message,
                 "Likely cause: a loop, a grid or a copy ends too early.");
}

}  // namespace

std::optional<Finding> explain_unwritten(const Evidence& evidence) {
  const Comparison& c = evidence.output;
  const Written w = written_part(c);
  if (auto finding = elements_for_bytes(evidence, w)) return finding;
  if (w.missing == 0) return std::nullopt;
  if (w.prefix == 0) return nothing_written(evidence);
  if (c.is_grid() && w.is_corner) return corner(evidence, w);
  if (w.is_prefix) return tail(evidence, w);
  const auto first = std::ranges::find(c.marks, Mark::unwritten);
  const auto run =
      std::find_if(first, c.marks.end(),
                   [](Mark mark) { return mark == Mark::right || mark == Mark::wrong; }) -
      first;
  return pattern("gaps-unwritten",
                 fmt::format("{} of {} elements {} never written. The first gap is {} from {}.",
                             format_count(w.missing), format_count(std::ssize(c.got)),
                             w.missing == 1 ? "was" : "were", plural(run, "element"),
                             c.name_at(static_cast<std::size_t>(first - c.marks.begin()))),
                 "Likely cause: an index, a stride or the start of a slice is off.");
}

}  // namespace gpulab
