#include "course/grading/record.hpp"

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
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(SpeedRecord, basis, status, text, reason, hardware,
                                                seconds, ratio)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TaskRecord, basis, status, ran_on, hardware,
                                                with_gpu, groups, kind, problem, reason, feedback,
                                                speed)
// NOLINTEND(misc-use-internal-linkage)

namespace {

constexpr std::uintmax_t max_record_bytes = 50'000'000;

std::string record_text(const nlohmann::json& json) {
  return json.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

template <class T>
T read_record(const fs::path& file, const char* key) {
  try {
    const auto json = nlohmann::json::parse(read_file(file, max_record_bytes));
    if (json.at("format") > grades_format)
      throw Error("{} is from a newer gpulab. Update this one.", file.string());
    return json.at(key);
  } catch (const nlohmann::json::exception&) {
    throw Error("{} is damaged, or is not gpulab's. Delete it to grade that part again.",
                file.string());
  }
}

}  // namespace

Gradebook::Gradebook(fs::path folder, const std::string& lab, std::optional<std::uint64_t> seed)
    : folder_(std::move(folder)) {
  const fs::path file = folder_ / "grading.json";
  const auto text = [&](std::uint64_t chosen) {
    return record_text({{"format", grades_format}, {"lab", lab}, {"seed", chosen}});
  };
  // Parts that start together must agree on the seed: the first makes the file, and the others wait
  // up to five seconds for its text.
  write_new_file(file, text(seed.value_or(std::random_device()())));
  for (int tries = 0; tries < 50 && read_file(file).empty(); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  if (const auto other = read_record<std::string>(file, "lab"); other != lab)
    throw Error("{} holds the grades of {}. Name another folder for {}.", folder_.string(), other,
                lab);
  seed_ = read_record<std::uint64_t>(file, "seed");
  if (seed && *seed != seed_) {
    seed_ = *seed;
    write_file(file, text(seed_));
  }
}

StudentRecord Gradebook::read(const std::string& student) const {
  const fs::path file = folder_ / "records" / (student + ".json");
  return fs::exists(file) ? read_record<StudentRecord>(file, "tasks") : StudentRecord();
}

void Gradebook::write(const std::string& student, const StudentRecord& record) const {
  write_file(folder_ / "records" / (student + ".json"),
             record_text({{"format", grades_format}, {"student", student}, {"tasks", record}}));
}

Strings Gradebook::students() const {
  Strings names;
  for (const auto& file : list_folder(folder_ / "records")) {
    if (file.extension() == ".json") names.push_back(file.stem());
  }
  return names;
}

}  // namespace gpulab
