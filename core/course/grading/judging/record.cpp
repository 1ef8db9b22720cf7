#include "course/grading/judging/record.hpp"

#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <thread>

#include "base/error.hpp"

namespace gpulab {

std::string name_of(GradeStatus status) {
  return std::array{"", "passed", "failed", "pending"}.at(static_cast<std::size_t>(status));
}

static void to_json(nlohmann::json& json, GradeStatus status) { json = name_of(status); }

// A word that we do not know is read as pending, so that its task is judged again.
static void from_json(const nlohmann::json& json, GradeStatus& status) {
  status = GradeStatus::pending;
  for (const auto known : {GradeStatus::untried, GradeStatus::passed, GradeStatus::failed}) {
    if (json.get<std::string>() == name_of(known)) status = known;
  }
}

// NOLINTBEGIN(misc-use-internal-linkage): found by argument-dependent lookup
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SizeRecord, size, seconds, ratio)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SpeedRecord, basis, status, text, reason, hardware,
                                                seconds, ratio, sizes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FindingRecord, severity, kind, file, line, text,
                                                test, hidden)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TaskRecord, basis, status, ran_on, hardware,
                                                with_gpu, groups, requirements, kind, problem,
                                                reason, feedback, findings, hidden_failures, speed)
// NOLINTEND(misc-use-internal-linkage)

namespace {

constexpr std::uintmax_t max_record_bytes = 50'000'000;
constexpr double usual_memory_bytes = 2e9;

std::string record_text(const nlohmann::json& json) {
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

// None if it is damaged.
std::optional<Json> stored_in(const fs::path& file) {
  Json json = Json::parse(read_file(file, max_record_bytes), nullptr, false);
  if (!json.contains("format") || !json["format"].is_number()) return std::nullopt;
  if (json["format"] > grades_format)
    throw Error("{} is from a newer gpulab. Update this one.", file.string());
  return json;
}

}  // namespace

Json read_stored(const fs::path& file) {
  if (auto json = stored_in(file)) return *json;
  throw Error("{} is damaged, or is not gpulab's. Restore it, or delete it to have it made anew.",
              file.string());
}

Gradebook::Gradebook(fs::path folder, const std::string& lab, const Settings& given)
    : folder_(std::move(folder)) {
  const fs::path file = folder_ / "grading.json";
  seed_ = given.seed.value_or(std::random_device()());
  memory_bytes_ = given.memory_bytes.value_or(usual_memory_bytes);
  const auto text = [&] {
    return record_text(
        {{"format", grades_format}, {"lab", lab}, {"seed", seed_}, {"memory", memory_bytes_}});
  };
  // Parts that start together must agree on the seed: the first makes the file, and the others wait
  // up to five seconds for its text.
  write_new_file(file, text());
  for (int tries = 0; tries < 50 && read_file(file).empty(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  const Json stored = read_stored(file);
  if (const std::string other = stored.value("lab", ""); other != lab)
    throw Error("{} holds the grades of {}. Name another folder for {}.", folder_.string(), other,
                lab);
  if (!given.seed) seed_ = stored.value("seed", seed_);
  if (!given.memory_bytes) memory_bytes_ = stored.value("memory", memory_bytes_);
  if (read_file(file) != text()) write_file(file, text());
}

fs::path Gradebook::record_file(const Student& student) const {
  return folder_ / "records" / (student.key() + ".json");
}

StudentRecord Gradebook::read(const Student& student) const {
  const fs::path file = record_file(student);
  const std::optional<Json> stored = fs::exists(file) ? stored_in(file) : std::nullopt;
  try {
    return stored ? nlohmann::json(stored->at("tasks")).get<StudentRecord>() : StudentRecord();
  } catch (const nlohmann::json::exception&) {
    return {};
  }
}

void Gradebook::write(const Student& student, const StudentRecord& record) const {
  write_file(record_file(student), record_text({{"format", grades_format},
                                                {"student", student.name},
                                                {"id", student.id},
                                                {"tasks", record}}));
}

}  // namespace gpulab
