#include "profile/profile_file.hpp"

#include <cmath>
#include <fstream>

#include "base/error.hpp"
#include "base/translation.hpp"

namespace gpulab {
namespace {

using evidence::WarpAccess;

constexpr int profile_format = 1;
constexpr std::size_t max_profile_bytes = 100'000'000;

// In the order of their enums.
constexpr std::array sort_names = {"load", "store", "atomic"};
constexpr std::array space_names = {"global", "constant", "shared"};
constexpr std::array direction_names = {"to_gpu", "from_gpu", "within_gpu"};

template <class Enum, std::size_t N>
const char* name_in(const std::array<const char*, N>& names, Enum value) {
  return names.at(static_cast<std::size_t>(value));
}

template <class Enum, std::size_t N>
Enum value_in(const std::array<const char*, N>& names, const Json& name) {
  const auto found = std::ranges::find(names, name.get<std::string>());
  if (found == names.end()) throw Error("{} is not one of {}", dump(name), join(names));
  return static_cast<Enum>(found - names.begin());
}

template <class Enum>
Enum value_named(const std::string& name, Enum last) {
  for (int value = 0; value <= static_cast<int>(last); ++value) {
    if (name_of(static_cast<Enum>(value)) == name) return static_cast<Enum>(value);
  }
  throw Error("\"{}\" is not known", printable(name));
}

Limit limit_named(const std::string& name) { return value_named(name, Limit::launches); }

// Writing

template <class T, class Write>
Json list_of(const std::vector<T>& items, Write write) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(write(item));
  return list;
}

Json counts_json(const Counts& counts) {
  Json json;
  for (const Counter counter : public_counters)
    json[name_of(counter)] = std::llround(counts[counter]);
  json["active_lanes"] = std::round(100 * counts.active_lanes()) / 100;
  return json;
}

Json line_json(const LineProfile& line) {
  Json json = {{"file", line.place.file},
               {"line", line.place.line},
               {"counts", counts_json(line.counts)},
               {"cost", line.cost}};
  if (!line.warp) return json;
  const auto offset_json = [](std::int64_t offset) {
    return offset == WarpAccess::idle ? Json() : Json(offset);
  };
  json["warp"] = {{"access", name_in(sort_names, line.warp->sort)},
                  {"space", name_in(space_names, line.warp->space)},
                  {"bytes", line.warp->bytes},
                  {"offsets", list_of(line.warp->offsets, offset_json)}};
  return json;
}

Json counted_json(const Counted* counted) {
  if (!counted) return {{"counts", nullptr}, {"lines", Json::array()}};
  return {{"counts", counts_json(counted->counts)},
          {"memory_bytes", std::llround(counted->memory_bytes)},
          {"lines", list_of(counted->lines, line_json)}};
}

Json estimate_json(const TimeEstimate& estimate, const EstimatedGpu& gpu) {
  Json bounds = Json::object();
  for (const auto& [limit, seconds] : estimate.bounds) bounds[name_of(limit)] = seconds;
  return {{"gpu", estimate.gpu}, {"seconds", estimate.seconds},  {"limit", name_of(estimate.limit)},
          {"bounds", bounds},    {"calibrated", gpu.calibrated}, {"accuracy", gpu.accuracy}};
}

Json measured_json(const Measured& measured) {
  Json json = {{"seconds", measured.seconds},
               {"limit", measured.limit ? Json(name_of(*measured.limit)) : Json()}};
  json.update(counted_json(measured.counted ? &*measured.counted : nullptr));
  return json;
}

Json kernel_json(const KernelProfile& kernel, const EstimatedGpu& gpu) {
  Json json = {
      {"name", kernel.name},
      {"signature", kernel.signature},
      {"launches", kernel.launches},
      {"sampled", kernel.sampled},
      {"grid", encode(kernel.grid)},
      {"block", encode(kernel.block)},
      {"shared_bytes", std::llround(kernel.shared_bytes)},
      {"threads_at_work", kernel.emulated ? Json(std::llround(kernel.threads_at_work)) : Json()}};
  json.update(counted_json(kernel.emulated ? &*kernel.emulated : kernel.best_counts()));
  json["registers"] = kernel.resources ? Json(kernel.resources->registers) : Json();
  json["local_bytes"] = kernel.resources ? Json(kernel.resources->local_bytes) : Json();
  json["occupancy"] = nullptr;
  if (const auto& occupancy = kernel.occupancy)
    json["occupancy"] = {{"blocks", occupancy->blocks},
                         {"share", occupancy->share},
                         {"bound", name_of(occupancy->bound)}};
  json["estimate"] = kernel.estimate ? estimate_json(*kernel.estimate, gpu) : Json();
  json["measured"] = kernel.measured ? measured_json(*kernel.measured) : Json();
  json["advice"] = kernel.advice;
  return json;
}

Json copy_json(const CopyProfile& copy) {
  return {{"file", copy.place.file},
          {"line", copy.place.line},
          {"direction", name_in(direction_names, copy.tally.direction)},
          {"copies", std::llround(copy.tally.copies)},
          {"bytes", std::llround(copy.tally.bytes)},
          {"overlapping_bytes", std::llround(copy.tally.overlapping_bytes)},
          {"pageable", copy.tally.pageable}};
}

Json loop_json(const LoopProfile& loop) {
  return {{"file", loop.place.file},
          {"line", loop.place.line},
          {"region", loop.is_region},
          {"count", std::llround(loop.count)},
          {"shared", loop.shared},
          {"parallelism", loop.parallelism ? Json(*loop.parallelism) : Json()}};
}

Json profile_json(const Profile& profile) {
  const EstimatedGpu& gpu = profile.gpu;
  const auto rung_json = [&](const Rung& rung) {
    return Json{{"name", rung.name},
                {"counts", counts_json(rung.counts)},
                {"estimate", estimate_json(rung.estimate, gpu)}};
  };
  return {
      {"gpulab_profile", profile_format},
      {"ran_on", profile.ran_on_gpu ? "gpu" : "emulator"},
      {"lab", profile.lab.empty() ? Json() : Json(profile.lab)},
      {"task", profile.task},
      {"file", profile.file},
      {"params", profile.params},
      {"gpu", profile.ran_on_gpu ? Json(profile.real_gpu) : Json()},
      {"estimated_gpu",
       {{"name", gpu.name},
        {"title", gpu.title},
        {"calibrated", gpu.calibrated},
        {"accuracy", gpu.accuracy},
        {"multiprocessors", std::llround(gpu.multiprocessors)}}},
      {"kernels", list_of(profile.kernels, [&](const auto& one) { return kernel_json(one, gpu); })},
      {"copies", list_of(profile.copies, copy_json)},
      {"loops", list_of(profile.loops, loop_json)},
      {"rungs", list_of(profile.rungs, rung_json)},
      {"timeline", profile.timeline},
      {"advice", profile.advice},
      {"notes", profile.notes},
      {"failed", profile.has_failed},
      {"sources", profile.sources},
      {"output", profile.output}};
}

// Reading

template <class Read>
auto list_from(const Json& list, Read read) {
  std::vector<decltype(read(list))> items;
  for (const Json& item : list) items.push_back(read(item));
  return items;
}

CodePlace place_from(const Json& json) {
  return {.file = printable(json.at("file").get<std::string>()), .line = json.at("line")};
}

Counts counts_from(const Json& json) {
  Counts counts;
  for (const Counter counter : public_counters) counts[counter] = json.value(name_of(counter), 0.0);
  counts[Counter::lane_instructions] =
      json.value("active_lanes", 0.0) * counts[Counter::instructions];
  return counts;
}

WarpAccess warp_from(const Json& json) {
  const auto offset_from = [](const Json& offset) {
    return offset.is_null() ? WarpAccess::idle : offset.get<std::int64_t>();
  };
  WarpAccess warp{.sort = value_in<WarpAccess::Sort>(sort_names, json.at("access")),
                  .space = value_in<evidence::Space>(space_names, json.at("space")),
                  .bytes = json.at("bytes"),
                  .offsets = list_from(json.at("offsets"), offset_from)};
  if (warp.offsets.size() != 32 || warp.bytes < 1 || warp.bytes > 16)
    throw Error("a warp must have 32 offsets, and 1 to 16 bytes for each");
  return warp;
}

LineProfile line_from(const Json& json) {
  return {.place = place_from(json),
          .counts = counts_from(json.at("counts")),
          .cost = json.at("cost"),
          .warp = json.contains("warp") ? std::optional(warp_from(json["warp"])) : std::nullopt};
}

std::optional<Counted> counted_from(const Json& json) {
  if (json.at("counts").is_null()) return std::nullopt;
  return Counted{.counts = counts_from(json["counts"]),
                 .lines = list_from(json.at("lines"), line_from),
                 .memory_bytes = json.at("memory_bytes")};
}

TimeEstimate estimate_from(const Json& json) {
  TimeEstimate estimate{
      .gpu = json.at("gpu"), .seconds = json.at("seconds"), .limit = limit_named(json.at("limit"))};
  for (const auto& [name, seconds] : json.at("bounds").items())
    estimate.bounds[limit_named(name)] = seconds;
  return estimate;
}

KernelProfile kernel_from(const Json& json) {
  KernelProfile kernel{.name = json.at("name"),
                       .signature = json.at("signature"),
                       .launches = json.at("launches"),
                       .shared_bytes = json.at("shared_bytes"),
                       .sampled = json.at("sampled"),
                       .advice = json.at("advice")};
  decode(json.at("grid"), kernel.grid);
  decode(json.at("block"), kernel.block);
  if (const auto threads = optional_at<double>(json, "threads_at_work")) {
    kernel.threads_at_work = *threads;
    kernel.emulated = counted_from(json);
  }
  if (const auto registers = optional_at<int>(json, "registers"))
    kernel.resources = Resources{.registers = *registers, .local_bytes = json.at("local_bytes")};
  if (const Json& occupancy = json.at("occupancy"); !occupancy.is_null())
    kernel.occupancy =
        Occupancy{.blocks = occupancy.at("blocks"),
                  .share = occupancy.at("share"),
                  .bound = value_named(occupancy.at("bound"), Occupancy::Bound::shared_memory)};
  if (!json.at("estimate").is_null()) kernel.estimate = estimate_from(json["estimate"]);
  if (const Json& measured = json.at("measured"); !measured.is_null()) {
    kernel.measured =
        Measured{.seconds = measured.at("seconds"), .counted = counted_from(measured)};
    if (const auto limit = optional_at<std::string>(measured, "limit"))
      kernel.measured->limit = limit_named(*limit);
  }
  return kernel;
}

CopyProfile copy_from(const Json& json) {
  return {.place = place_from(json),
          .tally = {.direction =
                        value_in<evidence::Copy::Direction>(direction_names, json.at("direction")),
                    .pageable = json.at("pageable"),
                    .copies = json.at("copies"),
                    .bytes = json.at("bytes"),
                    .overlapping_bytes = json.at("overlapping_bytes")}};
}

LoopProfile loop_from(const Json& json) {
  return {.place = place_from(json),
          .is_region = json.at("region"),
          .count = json.at("count"),
          .shared = json.at("shared"),
          .parallelism = optional_at<double>(json, "parallelism")};
}

Rung rung_from(const Json& json) {
  return {.name = json.at("name"),
          .counts = counts_from(json.at("counts")),
          .estimate = estimate_from(json.at("estimate"))};
}

Profile profile_from(const Json& json) {
  const Json& gpu = json.at("estimated_gpu");
  return {.ran_on_gpu = json.at("ran_on") == "gpu",
          .lab = optional_at<std::string>(json, "lab").value_or(""),
          .task = json.at("task"),
          .file = json.at("file"),
          .params = json.at("params"),
          .real_gpu = optional_at<std::string>(json, "gpu").value_or(""),
          .gpu = {.name = gpu.at("name"),
                  .title = gpu.at("title"),
                  .calibrated = gpu.at("calibrated"),
                  .accuracy = gpu.at("accuracy"),
                  .multiprocessors = gpu.at("multiprocessors")},
          .kernels = list_from(json.at("kernels"), kernel_from),
          .copies = list_from(json.at("copies"), copy_from),
          .loops = list_from(json.at("loops"), loop_from),
          .rungs = list_from(json.at("rungs"), rung_from),
          .timeline = json.at("timeline"),
          .advice = json.at("advice"),
          .notes = json.at("notes"),
          .has_failed = json.at("failed"),
          .sources = json.at("sources"),
          .output = json.at("output")};
}

bool is_from_a_gpu(const fs::path& file) {
  try {
    return is_profile_file(file) && std::ranges::any_of(read_profiles(file), &Profile::ran_on_gpu);
  } catch (const Error&) {
    return false;  // a damaged profile must not stand in the way of a new one
  }
}

}  // namespace

Json profiles_json(const Profiles& profiles) {
  if (profiles.size() == 1) return profile_json(profiles[0]);
  const Json tasks = list_of(profiles, profile_json);
  Json kernels = Json::array();
  for (const Json& task : tasks)
    kernels.insert(kernels.end(), task["kernels"].begin(), task["kernels"].end());
  const bool ran_on_gpu = std::ranges::any_of(profiles, &Profile::ran_on_gpu);
  return {{"gpulab_profile", profile_format},
          {"ran_on", ran_on_gpu ? "gpu" : "emulator"},
          {"kernels", kernels},
          {"tasks", tasks}};
}

Profiles read_profiles(const fs::path& file) {
  return parse_profiles(read_file(file, max_profile_bytes), file);
}

Profiles parse_profiles(const std::string& text, const std::string& name) {
  try {
    // Copying deep JSON would overflow the stack.
    const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
    const Json json = Json::parse(text, shallow);
    if (!json.contains("gpulab_profile")) throw Error("gpulab profile did not write it");
    if (json["gpulab_profile"] > profile_format) throw Error("it is from a newer gpulab");
    return list_from(json.contains("tasks") ? json["tasks"] : Json::array({json}), profile_from);
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();  // "[json.exception.NAME] CAUSE"
    throw Error("{} is damaged: {}", name, cause.substr(cause.find(' ') + 1));
  } catch (const Error& error) {
    throw Error("{} cannot be read as a profile: {}", name, error.what());
  }
}

std::optional<fs::path> save_profile(const Profile& profile, const fs::path& workspace,
                                     const std::string& name) {
  const fs::path file = saved_profiles_folder(workspace) / (name + ".json");
  std::optional<fs::path> moved;
  if (!profile.ran_on_gpu && is_from_a_gpu(file)) {
    moved = file.parent_path() / "earlier" / file.filename();
    write_file(*moved, read_file(file, max_profile_bytes));
  }
  write_file(file, dump(profiles_json({profile}), 1));
  return moved;
}

bool holds_text(const fs::path& file, const std::string& source) {
  // Each line may have gained a carriage return, and the first a byte order mark. A larger file
  // need not be read.
  return fs::is_regular_file(file) && fs::file_size(file) <= 2 * source.size() + 3 &&
         as_kept_in_json(read_file(file)) == as_kept_in_json(source);
}

Profiles read_saved_profiles(const fs::path& workspace) {
  Profiles profiles;
  for (const fs::path& file : list_folder(saved_profiles_folder(workspace))) {
    if (is_profile_file(file)) append(profiles, read_profiles(file));
  }
  for (Profile& profile : profiles) {
    for (const auto& [name, text] : profile.sources) {
      if (!holds_text(workspace / name, text))
        profile.notes.push_back(
            translatable("{} has changed since this profile was made.", printable(name)));
    }
  }
  return profiles;
}

bool is_profile_file(const fs::path& file) {
  std::string start(64, ' ');
  if (fs::is_regular_file(file)) std::ifstream(file).read(start.data(), std::ssize(start));
  return mentions(start, "\"gpulab_profile\"");
}

}  // namespace gpulab
