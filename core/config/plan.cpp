// From a config to a plan. The variants and sources become entries, and the parameters become
// sweeps, each a set of axes. An entry's jobs are the cross product of the axes that matter to it,
// without repeats, grouped so that those that can share a worker follow each other. The jobs are
// counted before any is made, and the lab is asked whether it accepts each problem.
#include "config/plan.hpp"

#include <set>

#include "base/translation.hpp"
#include "base/units.hpp"
#include "config/numbers.hpp"
#include "config/overrides.hpp"
#include "config/sources.hpp"
#include "config/sweep.hpp"
#include "config/workspace_config.hpp"
#include "plugin/problem.hpp"

namespace gpulab {
namespace {

constexpr double seconds_per_day = 86400;

const Strings& config_keys() {
  static const Strings keys = {"lab",    "plugin",  "title",   "variants", "baseline",
                               "params", "points",  "threads", "gpus",     "sources",
                               "timing", "timeout", "seed",    "save",     "host"};
  return keys;
}

const std::vector<ParamSpec>& machine_params() {
  static const std::vector<ParamSpec> params = {whole_number("threads", 1, 4096),
                                                whole_number("gpus", 1, 64)};
  return params;
}

double read_positive(const Yaml& node, const char* what, double (*parse)(const std::string&),
                     double most) {
  const double value = read_number(node, what, parse);
  if (value <= 0 || value > most)
    node.fail("{} = {} is out of range. It must be over 0 and at most {}.", what, node.text, most);
  return value;
}

void read_options(const Yaml& config, Plan& plan) {
  plan.title = config.text_at("title", plan.lab->title);
  if (const Yaml* timing = config.find("timing")) {
    timing->allow_keys({"precision", "max_seconds", "min_samples"}, "timing");
    if (const Yaml* node = timing->find("precision"))
      plan.timing.precision = read_positive(*node, "precision", parse_fraction, 1);
    if (const Yaml* node = timing->find("max_seconds"))
      plan.timing.max_seconds = read_positive(*node, "max_seconds", parse_seconds, seconds_per_day);
    if (const Yaml* node = timing->find("min_samples"))
      plan.timing.min_samples = read_value(*node, whole_number("min_samples", 1, 1000));
  }
  if (const Yaml* node = config.find("timeout"))
    plan.timeout = read_positive(*node, "timeout", parse_seconds, seconds_per_day);
  if (const Yaml* node = config.find("seed"))
    plan.seed = read_value(*node, whole_number("seed", 0, 1e15));
  for (const auto& format : config.names_at("save"))
    add_once(plan.save,
             format.as_choice({"png", "ppm", "pgm", "txt"}, msgid("save has no format")));
  plan.config.update(
      {{"lab", plan.lab->name},
       {"title", plan.title},
       {"timing", {{"precision", plan.timing.precision}, {"max_seconds", plan.timing.max_seconds}}},
       {"timeout", plan.timeout},
       {"seed", plan.seed},
       {"save", plan.save}});
  if (plan.timing.min_samples > 1) plan.config["timing"]["min_samples"] = plan.timing.min_samples;
}

// Fills the plan's entries, the baseline first, and returns the axes of each one's defines.
std::vector<Axes> read_entries(const Yaml& config, Plan& plan) {
  const Lab& lab = *plan.lab;
  const Strings built_in = names_of(lab.variants);
  const std::string unknown = translatable("{} has no variant", lab.name);
  Strings chosen = built_in;
  if (const Yaml* node = config.find("variants");
      node && !(same_name(node->text, "all") && !has(built_in, "all"))) {
    chosen.clear();
    for (const auto& name : node->as_names("variants"))
      add_once(chosen, name.as_choice(built_in, unknown));
  }
  const std::vector<Source> sources =
      config.find("sources") ? read_sources(*config.find("sources"), plan.lab, plan.base)
                             : std::vector<Source>();
  Strings known = built_in;
  for (const auto& source : sources) {
    known.push_back(source.entry.name);
    chosen.push_back(source.entry.name);
    plan.config["sources"].push_back(source.described);
  }
  if (chosen.empty())
    config.find("variants")->fail("there is nothing to run. {} has: {}.", lab.name, join(built_in));
  if (const Yaml* baseline = config.find("baseline")) {
    plan.baseline = baseline->as_choice(known, unknown);
  } else {
    plan.baseline = has(chosen, built_in[0]) ? built_in[0] : chosen[0];
  }
  std::erase(chosen, plan.baseline);
  chosen.insert(chosen.begin(), plan.baseline);

  std::vector<Axes> defines;
  plan.config["variants"] = Json::array();
  for (const auto& name : chosen) {
    const auto source =
        std::ranges::find(sources, name, [](const Source& s) { return s.entry.name; });
    if (source != sources.end()) {
      plan.entries.push_back(source->entry);
      defines.push_back(source->defines);
    } else {
      plan.entries.push_back({*find_named(lab.variants, name)});
      defines.emplace_back();
      plan.config["variants"].push_back(name);
    }
  }
  plan.config["baseline"] = plan.baseline;
  return defines;
}

Json describe_axes(const Axes& axes) {
  Json described = Json::object();
  for (const auto& axis : axes)
    described[axis.name] = axis.values.size() == 1 ? axis.values[0] : Json(axis.values);
  return described;
}

// One set of axes for each of the config's points, or one for all if it lists none.
std::vector<Axes> read_sweeps(const Yaml& config, Plan& plan) {
  Axes common = config.find("params") ? read_axes(*config.find("params"), *plan.lab) : Axes();
  plan.config["params"] = describe_axes(common);
  for (const auto& spec : machine_params()) {
    const Yaml* node = config.find(spec.name);
    if (!node || same_name(node->text, "all")) continue;
    common.push_back({.name = spec.name, .values = read_values(*node, spec), .written = node});
    plan.config[spec.name] = common.back().values;
  }
  const Yaml* points = config.find("points");
  if (!points) return {common};
  std::vector<Axes> sweeps;
  std::size_t values = 0;
  for (const Yaml* point : points->as_list()) {
    Axes axes = read_axes(*point, *plan.lab, machine_params());
    plan.config["points"].push_back(describe_axes(axes));
    for (const auto& axis : common) {
      if (!find_named(axes, axis.name)) axes.push_back(axis);
    }
    for (const auto& axis : axes) values += axis.values.size();
    if (values > 4 * max_measurements) fail_too_many(*point);
    sweeps.push_back(std::move(axes));
  }
  if (sweeps.empty()) points->fail("the list of points is empty.");
  return sweeps;
}

bool matters_to(const Entry& entry, const Axis& axis, const Lab& lab) {
  if (const ParamSpec* spec = find_named(lab.params, axis.name))
    return spec->use == ParamUse::problem || has(entry.knobs, axis.name);
  return axis.name == "threads" ? entry.uses_threads() : entry.many_gpus;
}

// The part of a sweep that makes a difference to this entry.
Axes axes_for(const Yaml& config, const Lab& lab, const Entry& entry, const Axes& sweep,
              const Axes& defines) {
  Axes axes;
  for (const auto& axis : sweep) {
    if (matters_to(entry, axis, lab)) axes.push_back(axis);
  }
  append(axes, defines);
  return with_functions(std::move(axes), lab, entry.functions, config);
}

void require_few_enough(const Yaml& config, const Plan& plan, const std::vector<Axes>& sweeps,
                        const std::vector<Axes>& defines) {
  double count = 0;
  for (std::size_t e = 0; e < plan.entries.size(); ++e) {
    for (const auto& sweep : sweeps) {
      double product = 1;
      const Axes axes = axes_for(config, *plan.lab, plan.entries[e], sweep, defines[e]);
      for (const auto& axis : axes) product *= static_cast<double>(axis.values.size());
      count += product;
      if (count > max_measurements) fail_too_many(axes.empty() ? config : *axes[0].written);
    }
  }
}

Job job_at(const Plan& plan, std::size_t entry_index, const Json& point) {
  const Entry& entry = plan.entries[entry_index];
  Job job{.entry = entry_index,
          .params = complete_problem(*plan.lab, point),
          .threads = point.value("threads", 0),
          .gpus = point.value("gpus", 0)};
  for (const auto& spec : plan.lab->params) {
    // A student's own default stands unless the config sets the knob.
    if (spec.use == ParamUse::knob && has(entry.knobs, spec.name) &&
        (!entry.file || point.contains(spec.name))) {
      job.params[spec.name] = point.value(spec.name, spec.fallback);
    }
  }
  for (const auto& name : entry.defines) job.params[name] = point.at(name);
  return job;
}

void add_jobs(const Yaml& config, Plan& plan, std::size_t entry_index,
              const std::vector<Axes>& sweeps, const Axes& defines,
              std::set<std::string>& accepted) {
  const Entry& entry = plan.entries[entry_index];
  std::set<std::string> seen;
  std::map<std::string, std::size_t> worker_of;
  std::vector<std::vector<Job>> by_worker;
  for (const auto& sweep : sweeps) {
    const Axes axes = axes_for(config, *plan.lab, entry, sweep, defines);
    for (const auto& point : cross(axes)) {
      Job job = job_at(plan, entry_index, point);
      std::string worker = fmt::format("{} {}", job.threads, job.gpus);
      for (const auto& name : entry.defines) worker += ' ' + dump(job.params[name]);
      const bool new_job = seen.insert(worker + dump(job.params)).second;
      if (!new_job) continue;
      const bool new_params = accepted.insert(dump(job.params)).second;
      try {
        if (new_params) Problem(plan.lab, job.params, plan.base);  // throws if the lab refuses
      } catch (const Error& refusal) {
        const Yaml& blamed = axes.empty() ? config : *axes[0].written;
        blamed.fail("{} cannot run with {}: {}", plan.lab->name, format_params(job.params),
                    refusal.what());
      }
      const auto [slot, fresh] = worker_of.try_emplace(worker, by_worker.size());
      if (fresh) by_worker.emplace_back();
      by_worker[slot->second].push_back(std::move(job));
    }
  }
  for (const auto& jobs : by_worker) append(plan.jobs, jobs);
}

}  // namespace

Json Plan::defines_of(const Job& job) const {
  Json defines = Json::object();
  for (const auto& name : entries[job.entry].defines) defines[name] = job.params.at(name);
  return defines;
}

std::string Plan::problem_key(const Job& job) const {
  Json problem = job.params;
  for (const auto& name : entries[job.entry].defines) problem.erase(name);
  for (const auto& spec : lab->params) {
    if (spec.use == ParamUse::knob) problem.erase(spec.name);
  }
  return dump(problem);
}

LabPointer read_lab(const Yaml& config, const fs::path& base, const Warn& warn) {
  const Yaml& node = config.require("lab", msgid("a config"));
  const std::string& name = node.as_text("lab");
  const Yaml* plugin = config.find("plugin");
  const fs::path place = plugin ? base / plugin->as_text("plugin") : fs::path();
  try {
    if (name.ends_with(".so")) return load_plugin(base / name);
    if (!plugin) {
      // A config in a lab's own folder finds that lab's plugin first.
      std::vector<fs::path> beside;
      if (fs::exists(base / "lab.yaml")) beside = plugins_in(fs::absolute(base / "."));
      return Catalog(warn, beside).find(name);
    }
    if (!fs::exists(place))
      throw Error(
          "{}{}", translatable("there is no plugin or folder {}.", place.string()),
          is_workspace(base)
              ? '\n' + translatable("If it or this workspace has moved, `gpulab start LAB "
                                    "WORKSPACE` mends that; LAB is the lab's name or its folder.")
              : "");
    if (fs::is_directory(place)) return Catalog(warn, {place}).find(name);
    auto lab = load_plugin(place);
    if (!same_name(lab->name, name))
      throw Error("{} holds the lab {}, not {}", place.string(), lab->name, name);
    return lab;
  } catch (const Error& error) {
    (plugin ? *plugin : node).fail("{}", error.what());
  }
}

Plan make_plan(Yaml config, const fs::path& base, const Strings& settings, const Warn& warn) {
  if (config.kind == Yaml::Kind::null && settings.empty())
    config.fail("this config is empty. It needs at least \"lab: NAME\".");
  if (config.find("format") && config.find("measurements"))
    config.fail("this is a results file, not a config. `gpulab show` prints it.");
  if (config.kind != Yaml::Kind::null) config.allow_keys(config_keys(), msgid("a config"));
  for (const auto& setting : settings) apply_override(config, setting, config_keys());
  config.allow_keys(config_keys(), msgid("a config"));
  return make_plan_for(read_lab(config, base, warn), config, base);
}

Plan make_plan_for(LabPointer lab, const Yaml& config, const fs::path& base) {
  config.allow_keys(config_keys(), msgid("a config"));
  Plan plan;
  plan.base = base;
  plan.config = Json::object();
  plan.lab = std::move(lab);
  plan.host = config.text_at("host");
  read_options(config, plan);
  const std::vector<Axes> defines = read_entries(config, plan);
  const std::vector<Axes> sweeps = read_sweeps(config, plan);
  require_few_enough(config, plan, sweeps, defines);
  std::set<std::string> accepted;
  for (std::size_t e = 0; e < plan.entries.size(); ++e)
    add_jobs(config, plan, e, sweeps, defines[e], accepted);
  if (plan.jobs.empty())
    config.fail("there is nothing to run: none of these variants defines that function.");
  return plan;
}

Plan read_plan(const fs::path& file, const Strings& settings, const Warn& warn) {
  return make_plan(read_yaml(file), file.parent_path(), settings, warn);
}

}  // namespace gpulab
