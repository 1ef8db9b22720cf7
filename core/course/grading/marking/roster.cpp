#include "course/grading/marking/roster.hpp"

#include <random>
#include <set>

#include "course/encoding.hpp"
#include "course/grading/judging/record.hpp"
#include "course/grading/marking/sheet.hpp"

namespace gpulab {
namespace {

// At random, so that it cannot be worked out from a name.
std::string new_alias() {
  const Strings colours = split(
      "amber azure coral crimson golden green indigo ivory jade olive ruby scarlet silver slate "
      "teal violet",
      " ");
  const Strings animals = split(
      "badger bison crane falcon gecko heron ibex koala lynx marten newt otter panda raven tapir "
      "wren",
      " ");
  std::random_device random;
  return fmt::format("{}-{}-{}", colours[random() % colours.size()],
                     animals[random() % animals.size()], 1000 + random() % 9000);
}

Strings names_known_by(const Enrolled& student) {
  Strings names = student.other_names;
  append(names, {student.name, student.label});
  return names;
}

bool is_canvas(Naming naming) {
  return naming == Naming::canvas || naming == Naming::canvas_anonymous;
}

std::vector<Student> students_in_old_grades(const fs::path& folder) {
  // A later format has a review page too.
  if (!fs::exists(folder / "grades.csv") || fs::exists(folder / "review.html")) return {};
  const Sheet sheet = Sheet::read(folder / "grades.csv");
  // Its last columns are id, late and notes.
  const std::size_t id_column = sheet.columns() - std::min<std::size_t>(3, sheet.columns());
  std::vector<Student> students;
  for (std::size_t row = 1; sheet.text(0, id_column) == "id" && row < sheet.rows(); ++row) {
    const std::string cell = sheet.text(row, 0), id = sheet.identity(row, id_column),
                      suffix = " (" + id + ')';
    const std::string label = shown_name(
        composed(cell.substr(cell.find_first_of("=+-@") == 1 && cell[0] == '\'' ? 1 : 0)));
    const std::string name =
        label.ends_with(suffix) ? label.substr(0, label.size() - suffix.size()) : label;
    if (!cell.empty())
      students.push_back({.name = name, .id = id.empty() ? id : safe_name(id), .label = label});
  }
  return students;
}

Json json_of(const Enrolled& student) {
  Json spendings = Json::array(), origins = Json::object();
  for (const auto& [person, days] : student.spendings)
    spendings.push_back({{"name", person.name},
                         {"address", person.address},
                         {"days", days ? Json(*days) : Json()}});
  for (const auto& [column, origin] : student.mark_origins)
    origins[column] = {{"value", origin.value}, {"files", origin.files_hash}};
  return {{"name", student.name},   {"id", student.id},
          {"label", student.label}, {"other_names", student.other_names},
          {"alias", student.alias}, {"late_days_used", spendings},
          {"marks", origins}};
}

Enrolled enrolled_from(const Json& entry) {
  Enrolled student{{.name = entry.at("name"), .id = entry.at("id"), .label = entry.at("label")},
                   entry.at("other_names"),
                   entry.at("alias")};
  for (const Json& spent : entry.at("late_days_used"))
    student.spendings.push_back(
        {.person = {.name = spent.at("name"), .address = spent.at("address")},
         .late_days = optional_at<double>(spent, "days")});
  for (const auto& [column, origin] : entry.at("marks").items())
    student.mark_origins[column] = {.value = origin.at("value"), .files_hash = origin.at("files")};
  return student;
}

}  // namespace

bool Enrolled::answers_to(const std::string& typed) const {
  return std::ranges::any_of(names_known_by(*this), [&](const std::string& own) {
    return loose_name(own) == loose_name(typed);
  });
}

Roster::Roster(const fs::path& folder) : folder_(folder) {
  const fs::path file = folder / "students.json";
  if (!fs::exists(file)) {
    of_format_1_ = students_in_old_grades(folder);
    for (const auto& student : of_format_1_) index(add(student));
    return;
  }
  const Json stored = read_stored(file);
  try {
    naming_ = naming_called(stored.at("naming")).value_or(Naming::plain);
    for (const Json& entry : stored.at("students")) {
      const Enrolled student = enrolled_from(entry);
      index(by_key_[student.key()] = student);
    }
  } catch (const Json::exception&) {
    throw Error("{} is damaged. Restore it, or delete it to have it made anew.", file.string());
  }
}

void Roster::save() {
  of_format_1_.clear();
  Json students = Json::array();
  for (const auto& [key, student] : by_key_) students.push_back(json_of(student));
  write_file(
      folder_ / "students.json",
      dump({{"format", grades_format}, {"naming", name_of(naming_)}, {"students", students}}, 1) +
          '\n');
}

void Roster::index(const Enrolled& student) {
  for (const auto& name : names_known_by(student))
    keys_by_loose_name_.emplace(loose_name(name), student.key());
}

Enrolled& Roster::add(const Student& student) {
  const auto [entry, is_new] = by_key_.try_emplace(student.key(), Enrolled{student});
  Enrolled& known = entry->second;
  if (is_new) known.alias = new_alias();
  if (known.name != student.name)
    add_once(known.other_names, std::exchange(known.name, student.name));
  return known;
}

// Some file systems do not tell Ann from ann, so neither do the labels.
void Roster::relabel() {
  std::map<std::string, int> namesakes;
  for (const auto& [key, student] : by_key_) ++namesakes[loose_name(student.name)];
  keys_by_loose_name_.clear();
  for (auto& [key, student] : by_key_) {
    const bool needs_id = namesakes[loose_name(student.name)] > 1 && !student.id.empty();
    const std::string label =
        needs_id ? fmt::format("{} ({})", student.name, student.id) : student.name;
    if (label != student.label) {
      fs::remove(folder_ / "feedback" / (shown_name(student.label) + ".txt"));
      add_once(student.other_names, std::exchange(student.label, label));
    }
    index(student);
  }
}

void Roster::enrol(std::vector<Submission>& submissions, Naming naming) {
  if (naming != Naming::plain && naming_ != Naming::plain &&
      is_canvas(naming) != is_canvas(naming_))
    throw Error(
        "{} holds the grades of a download from {}, whose ids mean other students. Name another "
        "folder.",
        folder_.string(), is_canvas(naming_) ? "Canvas" : "Moodle");
  if (naming != Naming::plain) naming_ = naming;
  // One who was known by name alone is the student who now has that name and an id.
  std::set<std::string> present;
  for (const auto& submission : submissions) present.insert(submission.key());
  for (const auto& submission : submissions) {
    if (!submission.id.empty() && !present.contains(submission.name))
      by_key_.erase(submission.name);
    add(submission);
  }
  relabel();
  for (auto& submission : submissions) submission.label = at(submission).label;
}

const Enrolled& Roster::enrol_partner(const Student& student) {
  Enrolled& known = add(student);
  const auto is_taken = [&](const Enrolled* other) { return other != &known; };
  if (!known.id.empty() && std::ranges::any_of(named(known.name), is_taken))
    known.label = fmt::format("{} ({})", known.name, known.id);
  index(known);
  return known;
}

const Enrolled* Roster::with_id(const std::string& id) const {
  const auto found = id.empty() ? by_key_.end() : by_key_.find(Student{.name = "", .id = id}.key());
  return found == by_key_.end() ? nullptr : &found->second;
}

std::vector<const Enrolled*> Roster::named(const std::string& typed) const {
  std::vector<const Enrolled*> loose, exact;
  const auto [first, end] = keys_by_loose_name_.equal_range(loose_name(typed));
  for (auto entry = first; entry != end; ++entry) {
    const Enrolled* student = &by_key_.at(entry->second);
    add_once(loose, student);
    if (has(names_known_by(*student), composed(typed))) add_once(exact, student);
  }
  return exact.empty() ? loose : exact;
}

}  // namespace gpulab
