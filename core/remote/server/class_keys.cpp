#include "remote/server/class_keys.hpp"

#include <map>
#include <set>

#include "base/error.hpp"
#include "base/places.hpp"
#include "course/grading/marking/sheet.hpp"
#include "remote/server/public_keys.hpp"

namespace gpulab::remote {
namespace {

struct RosterEntry {
  std::string student, text, place;
};

using Columns = std::vector<std::size_t>;

Strings keys_in(const RosterEntry& entry) {
  try {
    return public_keys_in(entry.text);
  } catch (const Error& error) {
    throw Error("{}: the key of {}: {}", entry.place, entry.student, error.what());
  }
}

Columns columns_of_keys(const Sheet& sheet) {
  Columns columns;
  for (std::size_t column = 0; column < sheet.columns(); ++column) {
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      if (seems_a_key(sheet.text(row, column))) add_once(columns, column);
    }
  }
  if (columns.empty())
    throw Error("{} has no column of public keys, such as \"ssh-ed25519 AAAA...\"", sheet.name());
  return columns;
}

// All that may say who a student is, the likeliest to be theirs alone first.
Columns columns_of_students(const Sheet& sheet, const Columns& keys, bool has_header) {
  Columns headed, others;
  for (const char* wanted : {"login", "username", "id", "number", "学号", "email", "student",
                             "name", "surname", "姓名"}) {
    for (std::size_t column = 0; column < sheet.columns(); ++column) {
      if (has(keys, column)) continue;
      add_once(others, column);
      if (has_header && has(split(lower(sheet.text(0, column)), " _-"), wanted))
        add_once(headed, column);
    }
  }
  if (others.empty()) throw Error("{} has no column of students", sheet.name());
  return headed.empty() ? others : headed;
}

// Rows are one student's if all those columns agree. The first column that tells as many apart by
// itself names them, and where none does, as with first and last names, all do together.
Strings name_students(const Sheet& sheet, const std::vector<std::size_t>& rows,
                      const Columns& columns) {
  const auto names_by = [&](const Columns& chosen) {
    Strings names;
    for (const std::size_t row : rows) {
      Strings cells;
      for (const std::size_t column : chosen) cells.push_back(lower(sheet.identity(row, column)));
      names.push_back(trim(join(cells, " ")));
    }
    return names;
  };
  const auto count = [](const Strings& names) {
    return std::set(names.begin(), names.end()).size();
  };
  Strings by_all = names_by(columns);
  for (const std::size_t column : columns) {
    if (Strings names = names_by({column}); count(names) == count(by_all) && !has(names, ""))
      return names;
  }
  return by_all;
}

std::vector<RosterEntry> entries_of_sheet(const Sheet& sheet) {
  const Columns keys = columns_of_keys(sheet);
  const auto keys_text = [&](std::size_t row) {
    Strings cells;
    for (const std::size_t column : keys) cells.push_back(sheet.text(row, column));
    return trim(join(cells, "\n"));
  };
  const bool has_header = !seems_a_key(keys_text(0));
  const Columns students = columns_of_students(sheet, keys, has_header);
  std::vector<std::size_t> rows;
  for (std::size_t row = has_header ? 1 : 0; row < sheet.rows(); ++row) {
    const auto is_filled = [&](std::size_t column) { return !sheet.text(row, column).empty(); };
    if (std::ranges::any_of(students, is_filled)) {
      rows.push_back(row);
    } else if (!keys_text(row).empty()) {
      throw Error("{}: this key has no student", sheet.place(row));
    }
  }
  const Strings names = name_students(sheet, rows, students);
  std::vector<RosterEntry> entries;
  entries.reserve(rows.size());
  for (std::size_t r = 0; r < rows.size(); ++r)
    entries.push_back({names[r], keys_text(rows[r]), sheet.place(rows[r])});
  return entries;
}

std::vector<RosterEntry> entries_of_folder(const fs::path& folder, const Warn& warn) {
  constexpr std::size_t most_key_bytes = 100'000;
  std::vector<RosterEntry> entries;
  for (const fs::path& file : list_folder(folder)) {
    const std::string name = lower(file.filename().string());
    if (name.starts_with('.')) continue;
    // Notepad adds the second ending.
    if (!name.ends_with(".pub") && !name.ends_with(".pub.txt")) {
      warn(fmt::format("{} is not named STUDENT.pub, and is left out.", file.string()));
      continue;
    }
    // A key is ASCII, so this drops a byte order mark, and undoes PowerShell's UTF-16.
    std::string text = read_file(file, most_key_bytes);
    std::erase_if(text, [](unsigned char c) { return c == 0 || c > 0x7f; });
    entries.push_back({name.substr(0, name.rfind(".pub")), text, file});
  }
  if (entries.empty()) throw Error("{} has no files named STUDENT.pub", folder.string());
  return entries;
}

// The name that a shell reads is plain. A hash keeps apart those that were not.
std::string key_name_of(const std::string& student) {
  const std::string plain = safe_name(student).substr(0, 40);
  return plain == student ? plain : plain + '-' + sha256(student).substr(0, 8);
}

std::string forced_command(const std::string& student, const Limits& limits) {
  const std::string line = shell_line(
      {install_prefix() / "bin/gpulab", "serve", "--key=" + key_name_of(student),
       fmt::format("--seconds={}", limits.seconds), fmt::format("--size={}", limits.megabytes),
       fmt::format("--memory={}", limits.gigabytes), fmt::format("--jobs={}", limits.jobs)});
  return replace_all(line, "\"", "\\\"");
}

}  // namespace

std::string authorized_keys_for(const fs::path& roster, const std::string& encoding,
                                const Limits& limits, const Warn& warn) {
  std::string lines;
  std::map<std::string, std::string> owners;
  for (const RosterEntry& entry : fs::is_directory(roster)
                                      ? entries_of_folder(roster, warn)
                                      : entries_of_sheet(Sheet::read(roster, encoding))) {
    const Strings keys = keys_in(entry);
    if (keys.empty())
      warn(fmt::format("{}: {} has no key, and is left out.", entry.place, entry.student));
    for (const std::string& key : keys) {
      const auto [owner, is_new] = owners.try_emplace(key, entry.student);
      if (owner->second != entry.student)
        throw Error("{}: {} has the same key as {}", entry.place, entry.student, owner->second);
      if (is_new)
        lines +=
            fmt::format("restrict,command=\"{}\" {} {}\n", forced_command(entry.student, limits),
                        key, printable(join(split(entry.student, "\r\n"), " ")));
    }
  }
  return lines;
}

}  // namespace gpulab::remote
