// A row belongs to the student whose id it has. One with only a name gets that student's id written
// into it, so that a namesake in a later download cannot take it over.
#include "course/grading/marking/marks.hpp"

#include <set>

#include "config/yaml.hpp"
#include "course/encoding.hpp"
#include "course/grading/marking/marks_columns.hpp"

namespace gpulab {
namespace {

std::string labels_of(const std::vector<const Enrolled*>& students) {
  Strings labels;
  for (const Enrolled* student : students) labels.push_back(student->label);
  return join(labels);
}

// Format 1 knew rows by the names in its grades.csv, and did not count the columns that have been
// given a meaning since.
void migrate_from_format_1(Sheet& sheet, const std::vector<Student>& students,
                           const Strings& parts) {
  std::optional<std::size_t> names;
  for (std::size_t column = 0; column < sheet.columns(); ++column) {
    const std::string heading = sheet.text(0, column);
    const auto is_this = [&](const std::string& other) { return same_name(heading, other); };
    if (is_this("student")) names = column;
    const bool was_counted =
        std::ranges::any_of(Strings{"student", "extra", "score", "comment"}, is_this) ||
        std::ranges::any_of(parts, is_this);
    if (!was_counted && std::ranges::any_of(marks_headings(), is_this))
      sheet.set_text(0, column, "my " + heading);
  }
  std::multimap<std::string, const Student*> by_label;
  for (const auto& student : students) {
    if (!student.id.empty()) by_label.emplace(loose_name(student.label), &student);
  }
  if (!names || by_label.empty()) return;
  const std::size_t ids = sheet.add_column("id");
  for (std::size_t row = 1; row < sheet.rows(); ++row) {
    const std::string label = loose_name(sheet.words(row, *names));
    if (by_label.count(label) == 1) sheet.set_text(row, ids, by_label.find(label)->second->id);
  }
}

class MarksReader {
 public:
  MarksReader(Sheet& sheet, const std::vector<Submission>& submissions, Roster& roster,
              const MarksOptions& options)
      : sheet_(sheet),
        columns_(sheet, options),
        submissions_(submissions),
        roster_(roster),
        warn_(options.warn) {
    for (const auto& submission : submissions) {
      handed_in_.insert(submission.key());
      if (!submission.id.empty()) ids_ = columns_.require(sheet, "id");
    }
    for (const auto& part : options.rules.marked) columns_.require(sheet, part.name);
    if (!options.rules.late) return;
    for (const char* heading : {"handed_in", "days_late", "extension", "late_days"})
      columns_.require(sheet, heading);
  }

  std::map<std::string, Marks> read() {
    for (std::size_t row = 1; row < sheet_.rows(); ++row) read_row(row);
    for (const auto& submission : submissions_) {
      if (all_.contains(submission.key())) continue;
      const std::size_t row = sheet_.add_row();
      sheet_.set_text(row, *columns_.find("student"), submission.label);
      if (ids_) sheet_.set_text(row, *ids_, submission.id);
      all_[submission.key()] = {.place = sheet_.place(row)};
    }
    resolve_partners();
    return std::move(all_);
  }

 private:
  void read_row(std::size_t row) {
    const Marks marks = columns_.marks_in(sheet_, row);
    const Enrolled* student = owner_of(row, marks);
    if (student && ids_ && !student->id.empty() && sheet_.text(row, *ids_).empty())
      sheet_.set_text(row, *ids_, student->id);
    if (!student || (!handed_in_.contains(student->key()) && marks.partner.empty())) {
      const std::string id = ids_ ? sheet_.text(row, *ids_) : "";
      if (!marks.is_blank)
        warn_(fmt::format("{}: \"{}\"{} has no submission, so this row is not counted.",
                          marks.place, as_utf8(sheet_.text(row, *columns_.find("student"))),
                          id.empty() ? "" : " with the id " + as_utf8(id)));
      return;
    }
    Marks& kept = all_[student->key()];
    if (!kept.is_blank && !marks.is_blank)
      throw Error("{}: {} has marks in {} too. Keep one row.", marks.place, student->label,
                  kept.place);
    if (kept.is_blank) kept = marks;
  }

  // Null if it is nobody's whom we know.
  const Enrolled* owner_of(std::size_t row, const Marks& marks) {
    const std::size_t names = *columns_.find("student");
    const std::string id = ids_ ? sheet_.identity(row, *ids_) : "";
    if (const Enrolled* student = roster_.with_id(id.substr(id.starts_with('\'') ? 1 : 0))) {
      require_agreement(*student, sheet_.text(row, names), marks);
      return student;
    }
    sheet_.identity(row, names);
    const std::string name = sheet_.words(row, names);
    const std::vector<const Enrolled*> named =
        id.empty() ? roster_.named(name) : std::vector<const Enrolled*>();
    if (named.size() > 1 && !marks.is_blank)
      throw Error("{}: \"{}\" could be any of {}. Say which{}.", marks.place, name,
                  labels_of(named), ids_ ? ", in the column id" : "");
    if (named.size() == 1) return named[0];
    if (marks.partner.empty() || (name.empty() && id.empty())) return nullptr;
    const std::string shown = shown_name(composed(name.empty() ? id : name));
    return &roster_.enrol_partner(
        {.name = shown, .id = id.empty() ? id : safe_name(id), .label = shown});
  }

  // As when only some columns were sorted. A name that is nobody's has merely been retyped, except
  // for a partner, whose id may by chance be a team's.
  void require_agreement(const Enrolled& student, const std::string& name,
                         const Marks& marks) const {
    if (name.empty() || marks.is_blank || student.answers_to(name)) return;
    const bool may_be_member = !marks.partner.empty() && roster_.naming() == Naming::moodle &&
                               handed_in_.contains(student.key());
    if (may_be_member)
      throw Error(
          "{}: the id {} is that of {}, and the name is \"{}\". A team and a participant can have "
          "the same number: then clear the id, and the member is found by name.",
          marks.place, student.id, student.label, as_utf8(name));
    if (!roster_.named(name).empty())
      throw Error(
          "{}: the id {} is that of {}, and the name is \"{}\". Put one of them right, or clear "
          "it.",
          marks.place, student.id, student.label, as_utf8(name));
  }

  const Enrolled& partner_named_in(const Marks& marks) const {
    if (const Enrolled* student = roster_.with_id(marks.partner)) return *student;
    const std::vector<const Enrolled*> named = roster_.named(marks.partner);
    if (named.size() > 1)
      throw Error("{}: the partner \"{}\" could be any of {}. Give the id.", marks.place,
                  marks.partner, labels_of(named));
    if (named.empty() || !all_.contains(named[0]->key())) fail_for_want_of_work(marks);
    return *named[0];
  }

  [[noreturn]] static void fail_for_want_of_work(const Marks& marks) {
    throw Error(
        "{}: the partner \"{}\" has no submission. The column says whose work a student shares: "
        "give the one who handed in nothing a row, and name there the one who did. If Canvas now "
        "has a group under another member's id, its marks belong in that member's row.",
        marks.place, marks.partner);
  }

  void resolve_partners() {
    std::map<std::string, std::string> partners;
    for (const auto& [key, marks] : all_) {
      if (!marks.partner.empty()) partners[key] = partner_named_in(marks).key();
    }
    // Where two name each other, or one names itself, the work is that of the one who handed in.
    const auto points_back = [&](const std::string& key, const std::string& other) {
      return partners.contains(other) && partners.at(other) == key &&
             (other == key || !handed_in_.contains(other));
    };
    std::map<std::string, std::string> sharing;
    for (const auto& [key, other] : partners) {
      if (!handed_in_.contains(key) || !points_back(key, other)) sharing[key] = other;
    }
    for (auto& [key, marks] : all_) {
      const auto other = sharing.find(key);
      if (other != sharing.end() && !handed_in_.contains(other->second))
        fail_for_want_of_work(marks);
      if (other != sharing.end() && sharing.contains(other->second))
        throw Error(
            "{}: the partner \"{}\" shares another's work too. Leave the column empty for the one "
            "whose work counts.",
            marks.place, marks.partner);
      marks.partner = other == sharing.end() ? "" : other->second;
    }
  }

  Sheet& sheet_;
  MarksColumns columns_;
  const std::vector<Submission>& submissions_;
  Roster& roster_;
  Warn warn_;
  std::optional<std::size_t> ids_;
  std::set<std::string> handed_in_;
  std::map<std::string, Marks> all_;
};

}  // namespace

std::map<std::string, Marks> read_marks(const fs::path& file,
                                        const std::vector<Submission>& submissions, Roster& roster,
                                        const MarksOptions& options) {
  write_new_file(file, fmt::format("student,extra,score,{},comment\n", join(options.parts, ",")));
  Sheet sheet = Sheet::read(file, options.encoding);
  const std::string before = sheet.bytes();
  if (!roster.students_of_format_1().empty())
    migrate_from_format_1(sheet, roster.students_of_format_1(), options.parts);
  auto all = MarksReader(sheet, submissions, roster, options).read();
  if (sheet.bytes() != before) write_file(file, sheet.bytes());
  roster.save();
  return all;
}

}  // namespace gpulab
