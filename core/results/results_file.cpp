// The results file. Readers ignore fields that they do not know, and do without all but those of
// docs/results.md's first table.
#include <array>
#include <cmath>

#include "base/error.hpp"
#include "base/translation.hpp"
#include "results/results.hpp"

namespace gpulab {
namespace {

constexpr std::uintmax_t max_results_bytes = 500'000'000;
constexpr int max_results_depth = 32;

// Six digits are more than any clock here resolves, and halve the file.
double six_digits(double value) {
  return std::strtod(fmt::format("{:.5e}", value).c_str(), nullptr);
}

Status status_named(const std::string& name) {
  for (int code = 0; code <= static_cast<int>(Status::skipped); ++code) {
    if (name_of(static_cast<Status>(code)) == name) return static_cast<Status>(code);
  }
  throw Error("\"{}\" is no status", name);
}

// In the order of their enums.
constexpr std::array stop_reason_names = {"", "precision", "budget", "samples"};
constexpr std::array output_type_names = {"f32", "f64", "integer"};

// A word that we do not know is read as the first, which is also what an absent field means.
template <class Enum, class Names>
Enum enum_named(const Names& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return static_cast<Enum>(found == names.end() ? 0 : found - names.begin());
}

template <class T>
void put_if_set(Json& json, const char* key, const T& value) {
  if constexpr (requires { value.has_value(); }) {
    if (value) json[key] = *value;
  } else {
    if (!value.empty()) json[key] = value;
  }
}

Json object_at(const Json& json, const char* key) {
  Json object = json.value(key, Json::object());
  if (!object.is_object()) throw Error("\"{}\" is not an object", key);
  return object;
}

}  // namespace

static void to_json(Json& json, const Figure& figure) {
  json = {{"median_s", six_digits(figure.median)},
          {"low_s", nullptr},
          {"high_s", nullptr},
          {"samples_s", Json::array()}};
  if (figure.interval)
    json.update({{"low_s", six_digits(figure.interval->low)},
                 {"high_s", six_digits(figure.interval->high)}});
  for (const double sample : figure.samples) json["samples_s"].push_back(six_digits(sample));
  if (figure.stopped != StopReason::none)
    json["stopped"] = stop_reason_names.at(static_cast<std::size_t>(figure.stopped));
}

static void from_json(const Json& json, Figure& figure) {
  figure = {.median = json.at("median_s"),
            .samples = json.value("samples_s", std::vector<double>()),
            .stopped = enum_named<StopReason>(stop_reason_names, json.value("stopped", ""))};
  if (figure.median < 0) throw Error("a time is negative");
  const auto low = optional_at<double>(json, "low_s"), high = optional_at<double>(json, "high_s");
  if (low && high) figure.interval = Interval{*low, *high};
}

static void to_json(Json& json, const Deviation& error) {
  json = {{"absolute", error.absolute},
          {"relative", error.relative},
          {"ulps", error.ulps},
          {"of_allowed", error.of_allowed},
          {"differing", error.differing}};
}

static void from_json(const Json& json, Deviation& error) {
  error = {.absolute = json.value("absolute", 0.0),
           .relative = json.value("relative", 0.0),
           .ulps = json.value("ulps", 0.0),
           .of_allowed = json.value("of_allowed", 0.0),
           .differing = json.value("differing", 0.0)};
}

static void to_json(Json& json, const VariantRecord& variant) {
  json = {{"name", variant.name},
          {"help", variant.help},
          {"backend", variant.backend},
          {"buffers", variant.buffers},
          {"rank", variant.rank}};
  put_if_set(json, "below", variant.below);
  if (variant.tensor_products > 0) json["tensor_products"] = variant.tensor_products;
  put_if_set(json, "compiler", variant.compiler);
  put_if_set(json, "flags", variant.flags);
  put_if_set(json, "file", variant.file);
  put_if_set(json, "source", variant.source);
  put_if_set(json, "files", variant.files);
  put_if_set(json, "code_hash", variant.code_hash);
}

static void from_json(const Json& json, VariantRecord& variant) {
  variant = {.name = json.at("name"),
             .help = json.value("help", ""),
             .backend = json.value("backend", ""),
             .buffers = json.value("buffers", ""),
             .compiler = json.value("compiler", ""),
             .flags = json.value("flags", ""),
             .file = json.value("file", ""),
             .source = json.value("source", ""),
             .files = json.value("files", FileHashes()),
             .code_hash = json.value("code_hash", ""),
             .rank = json.value("rank", -1),
             .below = json.value("below", ""),
             .tensor_products = json.value("tensor_products", 0)};
}

void to_json(Json& json, const Measurement& m) {
  json = {{"variant", m.variant}, {"params", m.params}};
  put_if_set(json, "threads", m.threads);
  put_if_set(json, "gpus", m.gpus);
  json["machine"] = m.machine;
  json["status"] = name_of(m.status);
  put_if_set(json, "reason", m.reason);
  if (m.status == Status::ok) {
    json["ran_on"] = m.ran_on;
    json["pinned"] = m.pinned;
    json["work"] = {{"flops", m.work.flops}, {"bytes", m.work.bytes}, {"units", m.work.units}};
    put_if_set(json, "traffic_bytes", m.traffic);
    put_if_set(json, "total", m.total);
    put_if_set(json, "kernel", m.kernel);
    put_if_set(json, "h2d", m.h2d);
    put_if_set(json, "d2h", m.d2h);
    put_if_set(json, "gpu_busy", m.gpu_busy);
    put_if_set(json, "first_call_s", m.first_call);
    put_if_set(json, "until_return_s", m.until_return);
    put_if_set(json, "error", m.error);
    put_if_set(json, "no_trace", m.no_trace);
    put_if_set(json, "suspect", m.suspect);
    put_if_set(json, "held_back", m.held_back);
    put_if_set(json, "timeline", m.timeline);
  }
  if (m.disturbed) json["disturbed"] = true;
  put_if_set(json, "saved", m.saved);
  put_if_set(json, "notes", m.notes);
  put_if_set(json, "output", m.output);
}

void from_json(const Json& json, Measurement& m) {
  m.variant = json.at("variant");
  m.params = object_at(json, "params");
  m.threads = optional_at<int>(json, "threads");
  m.gpus = optional_at<int>(json, "gpus");
  m.machine = json.value("machine", std::size_t{0});
  m.status = status_named(json.at("status"));
  m.reason = json.value("reason", "");
  m.disturbed = json.value("disturbed", false);
  m.saved = json.value("saved", Strings());
  m.notes = object_at(json, "notes");
  m.output = json.value("output", "");
  if (m.status != Status::ok) return;  // nothing wrong has a time, whatever the file says
  m.ran_on = json.value("ran_on", "cpu");
  m.pinned = json.value("pinned", false);
  const Json work = object_at(json, "work");
  m.work = {.flops = work.value("flops", 0.0),
            .bytes = work.value("bytes", 0.0),
            .units = work.value("units", 0.0)};
  if (const auto traffic = optional_at<double>(json, "traffic_bytes"); traffic > 0.0)
    m.traffic = traffic;
  m.total = json.at("total").get<Figure>();
  m.kernel = optional_at<Figure>(json, "kernel");
  m.h2d = optional_at<Figure>(json, "h2d");
  m.d2h = optional_at<Figure>(json, "d2h");
  m.gpu_busy = optional_at<Figure>(json, "gpu_busy");
  m.first_call = optional_at<double>(json, "first_call_s");
  m.until_return = optional_at<double>(json, "until_return_s");
  m.error = optional_at<Deviation>(json, "error");
  m.no_trace = json.value("no_trace", "");
  m.suspect = json.value("suspect", m.disturbed ? "it was disturbed" : "");
  m.held_back = json.value("held_back", "");
  m.timeline = json.value("timeline", Timeline());
}

std::string results_text(const Results& results) {
  Json head = {{"format", results_format},
               {"gpulab", results.version},
               {"lab", results.lab},
               {"title", results.title},
               {"created", results.created},
               {"complete", results.complete},
               {"baseline", results.baseline},
               {"seed", results.seed},
               {"element", output_type_names.at(static_cast<std::size_t>(results.element))},
               {"unit", results.unit},
               {"knobs", results.knobs},
               {"config", results.config},
               {"data_files", results.data_files},
               {"machines", results.machines},
               {"variants", results.variants}};
  if (results.is_example) head["example"] = true;
  // A line for each field and each measurement: easy to grep and to diff, at a third of the size of
  // full indentation.
  std::string text = "{\n";
  for (const auto& [key, value] : head.items())
    text += fmt::format(" \"{}\": {},\n", key, dump(value));
  text += " \"measurements\": [";
  for (const auto& measurement : results.measurements)
    text += (text.back() == '[' ? "\n  " : ",\n  ") + dump(measurement);
  return text + "\n ]\n}\n";
}

// Copying or printing JSON recurses, so depth is bounded before it is parsed.
static bool is_nested_too_deep(std::string_view text) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') ++i;  // past the escaped character
    if (!quoted && (c == '[' || c == '{')) ++depth;
    if (!quoted && (c == ']' || c == '}')) --depth;
    if (depth > max_results_depth) return true;
  }
  return false;
}

static Json parse_results_json(std::string_view text, const std::string& name) {
  if (trim(text.substr(0, 4096)).empty()) throw Error("{} is empty", name);
  if (is_nested_too_deep(text))
    throw Error("{} is not a gpulab results file: it is nested more than {} deep", name,
                max_results_depth);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
    throw Error("{} was saved as UTF-16. Save it as UTF-8.", name);
  try {
    return Json::parse(text);
  } catch (const Json::parse_error& error) {
    if (error.byte > text.size())
      throw Error("{} is truncated: it ends in the middle, after {} bytes. Copy it again.", name,
                  text.size());
    if (!mentions(text.substr(0, 16), "{")) {
      throw Error(
          "{} is not a gpulab results file: it is not JSON. `gpulab run` makes one from a config.",
          name);
    }
    throw Error("{} is damaged: it stops being JSON at byte {}", name, error.byte);
  } catch (const Json::exception& error) {
    throw Error("{} is damaged: {}", name, error.what());
  }
}

Results parse_results(std::string_view text, const std::string& name) {
  const Json json = parse_results_json(text, name);
  if (json.contains("gpulab_profile"))
    throw Error("{} is a profile, and has no timed runs. `gpulab run` makes results.", name);
  if (!json.is_object() || !json.contains("format") || !json["format"].is_number_integer()) {
    throw Error("{} is JSON, but not a gpulab results file: it has no \"format\" number", name);
  }
  if (json["format"] > results_format) {
    throw Error("{} has format {}, from a newer gpulab; this one reads up to {}. Update gpulab.",
                name, dump(json["format"]), results_format);
  }
  Results results;
  std::string part = msgid("its header");
  try {
    results.lab = json.at("lab");
    results.config = object_at(json, "config");
    results.title = json.value("title", results.config.value("title", results.lab));
    results.created = json.value("created", "");
    results.version = json.value("gpulab", "");
    results.complete = json.value("complete", true);
    results.is_example = json.value("example", false);
    results.seed = json.value("seed", std::uint64_t{0});
    results.element = enum_named<OutputType>(output_type_names, json.value("element", ""));
    results.unit = json.value("unit", "");
    results.knobs = json.value("knobs", Strings());
    results.data_files = object_at(json, "data_files");
    results.machines = json.value("machines", std::vector<Machine>());
    if (results.machines.empty()) results.machines.emplace_back();
    results.variants = json.value("variants", std::vector<VariantRecord>());
    for (const auto& entry : json.at("measurements").get_ref<const Json::array_t&>()) {
      part = translatable("measurement {}", results.measurements.size() + 1);
      results.measurements.push_back(entry.get<Measurement>());
      if (results.measurements.back().machine >= results.machines.size())
        throw Error("it names no machine of the file");
    }
    const Strings names = results.variant_names();
    results.baseline =
        json.value("baseline", results.config.value("baseline", names.empty() ? "" : names[0]));
  } catch (const std::exception& error) {
    const std::string cause = error.what();
    throw Error("{} is damaged in {}: {}", name, part,
                cause.starts_with("[json") ? cause.substr(cause.find(' ') + 1) : cause);
  }
  return results;
}

Results read_results(const fs::path& file) {
  Results results = parse_results(read_file(file, max_results_bytes), file.string());
  results.file = file;
  return results;
}

}  // namespace gpulab
