#include "runner/journal.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <ctime>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "plugin/problem.hpp"
#include "toolchain/included_files.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

Json hash_data_files(const Plan& plan) {
  Json hashes = Json::object();
  for (const auto& spec : plan.lab->params) {
    if (spec.type != ParamType::file) continue;
    for (const auto& job : plan.jobs) {
      const std::string name = job.params.at(spec.name);
      if (hashes.contains(name)) continue;
      const Problem problem(plan.lab, job.params, plan.base);
      hashes[name] = "sha256:" + sha256(read_file(problem.value(spec.name).text));
    }
  }
  return hashes;
}

OutputType output_type_of(const Lab& lab) {
  const auto& buffers = lab.functions[0].buffers;
  const auto& fields = std::ranges::find_if(buffers, is_output, &BufferSpec::role)->fields;
  const auto floating = std::ranges::find_if(fields, is_floating, &Field::element);
  if (floating == fields.end()) return OutputType::integer;
  // Narrow floats are computed in float.
  return floating->element == Element::f64 ? OutputType::f64 : OutputType::f32;
}

// A file with its others after it, each under its name.
std::string source_of(const Entry& entry) {
  std::string text = read_file(*entry.file, max_source_bytes);
  for (const std::string& name : entry.other_sources()) {
    if (const fs::path file = entry.file->parent_path() / name; fs::is_regular_file(file))
      text += fmt::format("\n// {}\n{}", name, read_file(file, max_source_bytes));
  }
  return text;
}

// What makes `stored` another experiment than `fresh`, or "".
std::string difference_between(const Results& stored, const Results& fresh) {
  const Json changes = Json::diff(stored.config, fresh.config);
  if (!changes.empty())
    return translatable("its config differs in {}", changes[0].value("path", "/").substr(1));
  if (stored.data_files != fresh.data_files) return msgid("a data file has changed");
  for (const auto& variant : fresh.variants) {
    const VariantRecord* earlier = find_named(stored.variants, variant.name);
    // Compared as they are stored, where bytes that are not UTF-8 have been replaced.
    if (earlier && dump(earlier->source) != dump(variant.source))
      return translatable("{} has changed", variant.file);
    if (earlier && !earlier->code_hash.empty() && !variant.code_hash.empty() &&
        earlier->code_hash != variant.code_hash)
      return translatable("{}, a header that it includes, or the lab's plugin has changed",
                          variant.name);
  }
  return "";
}

}  // namespace

Results empty_results(const Plan& plan) {
  const Lab& lab = *plan.lab;
  Results results;
  results.lab = lab.name;
  results.title = plan.title;
  results.baseline = plan.baseline;
  results.created = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  results.version = GPULAB_VERSION;
  results.seed = plan.seed;
  results.complete = false;
  results.element = output_type_of(lab);
  results.unit = lab.unit;
  results.config = plan.config;
  results.data_files = hash_data_files(plan);
  for (const auto& spec : lab.params) {
    if (spec.use == ParamUse::knob) results.knobs.push_back(spec.name);
  }
  Strings ranked = names_of(lab.variants);
  for (const auto& source : plan.config.value("sources", Json::array()))
    ranked.push_back("my/" + source.value("label", ""));
  const std::string plugin_hash = sha256(read_file(lab.file));
  for (const auto& entry : plan.entries) {
    const std::string own_hash =
        entry.file ? hash_of_sources(*entry.file, entry) : variant_hash(lab, entry);
    for (const auto& name : entry.defines) add_once(results.knobs, name);
    results.variants.push_back(
        {.name = entry.name,
         .help = entry.help,
         .backend = name_of(entry.backend),
         .buffers = name_of(entry.memory),
         .file = entry.file ? entry.file->filename() : "",
         .source = entry.file ? source_of(entry) : "",
         .files = entry.file ? hashes_of_code(*entry.file, entry.other_sources()) : FileHashes(),
         .code_hash = sha256(plugin_hash + own_hash).substr(0, 24),
         .rank = static_cast<int>(std::ranges::find(ranked, entry.name) - ranked.begin()),
         .below = entry.below,
         .tensor_products = entry.tensor_products});
  }
  return results;
}

fs::path new_results_file(const fs::path& folder, const std::string& lab) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  const std::string stem = fmt::format("{}-{:%Y%m%d-%H%M%S}", lab, *localtime_r(&now, &local));
  for (int copy = 1;; ++copy) {
    fs::path file = folder / (copy == 1 ? stem + ".json" : fmt::format("{}_{}.json", stem, copy));
    if (write_new_file(file, "")) return file;
  }
}

std::optional<fs::path> unfinished_results_file(const fs::path& folder, const Results& fresh) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [&](const fs::path& file) {
    return file.extension() != ".json" || !file.filename().string().starts_with(fresh.lab);
  });
  std::ranges::reverse(files);
  for (const auto& file : files) {
    try {
      if (const Results stored = read_results(file);
          (!stored.complete || stored.is_disturbed()) && difference_between(stored, fresh).empty())
        return file;
    } catch (const Error&) {
      continue;  // not a results file, so not the one
    }
  }
  return std::nullopt;
}

Results resumed_results(const fs::path& file, const Plan& plan) {
  Results stored = read_results(file);
  if (const std::string difference = difference_between(stored, empty_results(plan));
      !difference.empty()) {
    throw Error("cannot resume {}: {}. Run without --resume to start again.", file.string(),
                difference);
  }
  return stored;
}

Journal::Journal(fs::path file, Results results) : lock_(file), results_(std::move(results)) {
  results_.file = std::move(file);
  for (const auto& measurement : results_.measurements) done_.insert(measurement.key());
  write_file(results_.file, results_text(results_));
}

void Journal::add(Measurement measurement) {
  const std::string key = measurement.key();
  if (done_.insert(key).second) {
    results_.measurements.push_back(std::move(measurement));
  } else {
    *std::ranges::find(results_.measurements, key, &Measurement::key) = std::move(measurement);
  }
  dirty_ = true;
  save_if_due();
}

void Journal::save_if_due() {
  constexpr double work_per_save = 20;  // in units of the time that a save takes
  if (dirty_ && since_save_.seconds() > work_per_save * save_seconds_) save();
}

void Journal::save() {
  const Stopwatch clock;
  const std::string text = results_text(results_);
  dirty_ = false;
  try {
    write_file(results_.file, text);
  } catch (const Error& error) {
    const fs::path rescued =
        fs::temp_directory_path() /
        fmt::format("gpulab-{}-{}", getpid(), results_.file.filename().string());
    if (!write_new_file(rescued, text)) write_file(rescued, text);
    throw Error("{}. The results so far are in {}; name that with -o and --resume to go on.",
                error.what(), rescued.string());
  }
  save_seconds_ = clock.seconds();
  since_save_ = {};
}

}  // namespace gpulab
