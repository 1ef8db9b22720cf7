#include "remote/server/class_keys.hpp"

#include <openssl/evp.h>

#include <boost/endian/conversion.hpp>
#include <map>

#include "base/error.hpp"
#include "base/places.hpp"
#include "course/grading/marking/sheet.hpp"

namespace gpulab::remote {
namespace {

struct RosterEntry {
  std::string student, text, place;
};

// How many fields a public key of this type has, its type included. 0 for any other word.
std::size_t fields_of_key_type(const std::string& type) {
  if (type == "ssh-ed25519") return 2;
  if (type == "ssh-rsa" || type == "sk-ssh-ed25519@openssh.com") return 3;
  if (has(Strings{"ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"}, type))
    return 3;
  return type == "sk-ecdsa-sha2-nistp256@openssh.com" ? 4 : 0;
}

// A key is its fields in base64, each after its length, and the first is its type (RFC 4253).
bool is_whole_key(const std::string& type, const std::string& base64) {
  constexpr std::size_t length_bytes = 4;
  std::vector<unsigned char> bytes(base64.size());
  const int decoded =
      EVP_DecodeBlock(bytes.data(), reinterpret_cast<const unsigned char*>(base64.data()),
                      static_cast<int>(base64.size()));
  const std::ptrdiff_t size = decoded - std::ranges::count(base64, '=');
  if (size < 0) return false;
  Strings fields;
  for (std::span<const unsigned char> rest(bytes.data(), static_cast<std::size_t>(size));
       !rest.empty();) {
    if (rest.size() < length_bytes) return false;
    const std::size_t length = boost::endian::load_big_u32(rest.data());
    rest = rest.subspan(length_bytes);
    if (length > rest.size()) return false;
    fields.emplace_back(rest.begin(), rest.begin() + static_cast<std::ptrdiff_t>(length));
    rest = rest.subspan(length);
  }
  return fields.size() == fields_of_key_type(type) && fields[0] == type;
}

// Each as "TYPE BASE64". Whatever else the student sent, options and comments, is dropped.
Strings keys_in(const RosterEntry& entry) {
  if (mentions(entry.text, "PRIVATE KEY") || mentions(entry.text, "PuTTY-User-Key-File"))
    throw Error("{}: {} has sent a private key. They must make a new pair, and send its .pub file.",
                entry.place, entry.student);
  const Strings words = split(replace_all(entry.text, "\u00a0", " "), " \t\r\n\"'");
  Strings keys;
  for (std::size_t w = 0; w < words.size(); ++w) {
    if (fields_of_key_type(words[w]) == 0) continue;
    // Mail and forms break long lines.
    std::string base64;
    for (std::size_t next = w + 1; next < words.size() && !is_whole_key(words[w], base64); ++next)
      base64 += words[next];
    if (!is_whole_key(words[w], base64))
      throw Error("{}: the key of {} is cut short or damaged", entry.place, entry.student);
    keys.push_back(words[w] + ' ' + base64);
  }
  if (keys.empty() && !words.empty())
    throw Error("{}: what {} has sent is not a public key, which starts as in \"ssh-ed25519 AAAA\"",
                entry.place, entry.student);
  return keys;
}

// The base64 of every key starts so, with the length of its type.
bool seems_a_key(const std::string& cell) { return mentions(cell, "AAAA"); }

std::size_t column_of_keys(const Sheet& sheet) {
  std::vector<int> keys(sheet.columns());
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    for (std::size_t column = 0; column < sheet.columns(); ++column) {
      keys[column] += seems_a_key(sheet.text(row, column)) ? 1 : 0;
    }
  }
  const auto most = std::ranges::max_element(keys);
  if (most == keys.end() || *most == 0)
    throw Error("{} has no column of public keys, such as \"ssh-ed25519 AAAA...\"", sheet.name());
  return static_cast<std::size_t>(most - keys.begin());
}

// One that tells namesakes apart, if there is such a one.
std::size_t column_of_students(const Sheet& sheet, std::size_t keys) {
  for (const char* wanted :
       {"id", "login", "username", "email", "number", "学号", "student", "name"}) {
    for (std::size_t column = 0; column < sheet.columns(); ++column) {
      if (column != keys && has(split(lower(sheet.text(0, column)), " _-"), wanted)) return column;
    }
  }
  if (sheet.columns() < 2) throw Error("{} has no column of students", sheet.name());
  return keys == 0 ? 1 : 0;
}

std::vector<RosterEntry> entries_of_sheet(const Sheet& sheet) {
  const std::size_t keys = column_of_keys(sheet), students = column_of_students(sheet, keys);
  const bool has_header = !seems_a_key(sheet.text(0, keys));
  std::vector<RosterEntry> entries;
  for (std::size_t row = has_header ? 1 : 0; row < sheet.rows(); ++row) {
    RosterEntry entry{sheet.identity(row, students), sheet.text(row, keys), sheet.place(row)};
    if (entry.student.empty() && !entry.text.empty())
      throw Error("{}: this key has no student", entry.place);
    if (!entry.student.empty()) entries.push_back(std::move(entry));
  }
  return entries;
}

std::vector<RosterEntry> entries_of_folder(const fs::path& folder) {
  constexpr std::size_t most_key_bytes = 100'000;
  std::vector<RosterEntry> entries;
  for (const fs::path& file : list_folder(folder)) {
    if (lower(file.extension().string()) != ".pub" || file.filename().string().starts_with('.'))
      continue;
    // A key is ASCII, so this drops a byte order mark, and undoes PowerShell's UTF-16.
    std::string text = read_file(file, most_key_bytes);
    std::erase_if(text, [](unsigned char c) { return c == 0 || c > 0x7f; });
    entries.push_back({file.stem(), text, file});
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
                                      ? entries_of_folder(roster)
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
