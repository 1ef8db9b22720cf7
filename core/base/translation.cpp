#include "base/translation.hpp"

#include <atomic>
#include <cctype>
#include <mutex>

#include "base/places.hpp"
#include "base/retelling.hpp"
#include "base/units.hpp"

namespace gpulab {
namespace {

struct Language {
  std::string name = "en";
  std::vector<PoFile> catalogs = {};  // a course's own first
  Retelling retelling = {};
  Strings complaints = {};
};

// Null for English.
std::atomic<const Language*> language_in_use = nullptr;

const Language& current_language() {
  static const Language english;
  const Language* in_use = language_in_use;
  return in_use ? *in_use : english;
}

// "zh_CN" from "zh-cn" or "zh_CN.UTF-8". It becomes part of file names, so it is only letters.
std::string plain_language(const std::string& given) {
  const Strings parts = split(given.substr(0, given.find_first_of(".@")), "_-");
  const auto is_letters = [](const std::string& part) {
    return std::ranges::all_of(part, [](unsigned char c) { return std::isalpha(c) != 0; });
  };
  if (parts.empty() || !std::ranges::all_of(parts, is_letters)) return "en";
  std::string first = lower(parts[0]);
  if (first == "c" || first == "posix" || first == "en") return "en";
  if (parts.size() == 1) return first;
  std::string region = parts.back();
  for (char& c : region) c = static_cast<char>(std::toupper(c));
  return first + '_' + region;
}

Strings with_wider_language(const std::string& name) {
  Strings names = {name};
  add_once(names, name.substr(0, name.find('_')));
  return names;
}

std::vector<PoFile> catalogs_in(const Strings& folders, const std::string& language) {
  std::vector<PoFile> catalogs;
  for (const std::string& folder : folders) {
    for (const std::string& name : with_wider_language(language)) {
      std::error_code unreadable;
      if (const fs::path file = fs::path(folder) / (name + ".po");
          fs::is_regular_file(file, unreadable))
        catalogs.push_back(read_po(file));
    }
  }
  return catalogs;
}

const std::string* translation_in(const std::vector<PoFile>& catalogs, std::string_view english,
                                  std::int64_t count = 1) {
  for (const PoFile& catalog : catalogs) {
    if (const std::string* found = catalog.find(english, count)) return found;
  }
  return nullptr;
}

// A form for one thing may do without its count.
bool has_the_same_gaps(const std::string& english, const PoEntry& entry) {
  const Strings wanted = Gaps(entry.plural.empty() ? english : entry.plural).names;
  return std::ranges::all_of(entry.forms, [&](const std::string& form) {
    const Strings given = Gaps(form).names;
    const auto is_wanted = [&](const std::string& name) { return has(wanted, name); };
    const auto is_given = [&](const std::string& name) {
      return has(given, name) || (name == "count" && entry.forms.size() > 1);
    };
    return std::ranges::all_of(given, is_wanted) && std::ranges::all_of(wanted, is_given);
  });
}

Language load_language(const std::string& name) {
  Strings folders = split(environment("GPULAB_TRANSLATIONS").value_or(""), ":");
  folders.push_back(share_folder() / "translations");
  Language loaded{.name = name, .catalogs = catalogs_in(folders, name)};
  for (PoFile& catalog : loaded.catalogs) {
    std::erase_if(catalog.entries, [&](const auto& entry) {
      if (has_the_same_gaps(entry.first, entry.second)) return false;
      loaded.complaints.push_back(
          fmt::format("A translation into {} has other gaps than the English, and is not used: {}",
                      name, dump(entry.first)));
      return true;
    });
    loaded.retelling.add(catalog);
  }
  return loaded;
}

}  // namespace

std::string users_language() {
  if (const auto chosen = environment("GPULAB_LANG")) return plain_language(*chosen);
  for (const char* variable : {"LC_ALL", "LC_MESSAGES", "LANG"}) {
    const auto locale = environment(variable);
    if (!locale) continue;
    // As in gettext, LANGUAGE goes before any locale but C.
    const Strings preferred = split(environment("LANGUAGE").value_or(""), ":");
    const bool is_c = *locale == "C" || *locale == "POSIX";
    return plain_language(is_c || preferred.empty() ? *locale : preferred[0]);
  }
  return "en";
}

void use_language(const std::string& name) {
  static std::mutex loading;
  static std::map<std::string, Language> loaded;
  const std::scoped_lock lock(loading);
  const std::string plain = plain_language(name);
  if (plain != "en" && !loaded.contains(plain)) loaded[plain] = load_language(plain);
  language_in_use = plain == "en" ? nullptr : &loaded[plain];
}

const std::string& language() { return current_language().name; }
std::string spoken_language() { return current_language().catalogs.empty() ? "en" : language(); }
bool is_in_language(const std::string& name) {
  return with_wider_language(name).back() ==
         spoken_language().substr(0, spoken_language().find('_'));
}
Strings complaints_about_language() {
  if (spoken_language() == language() || !environment("GPULAB_LANG"))
    return current_language().complaints;
  return {fmt::format("gpulab's own messages have no translation into {}, and stay in English.",
                      language())};
}
Strings names_of_language() { return with_wider_language(language()); }

std::string tr(std::string_view english, const GapValues& values) {
  const std::string* found = translation_in(current_language().catalogs, english);
  return fill_in(found ? *found : english, values);
}

std::string tr_count(std::string_view one, std::string_view several, std::int64_t count,
                     GapValues values) {
  values.try_emplace("count", format_count(count));
  if (const std::string* found = translation_in(current_language().catalogs, one, count))
    return fill_in(*found, values);
  return fill_in(count == 1 ? one : several, values);
}

std::string translatable_count(std::string_view one, std::string_view several, std::int64_t count) {
  return fill_in(count == 1 ? one : several, {{"0", format_count(count)}});
}

std::string translated(std::string_view english) {
  return current_language().retelling.of(english);
}

std::string tr_in_lab(const fs::path& lab_folder, const std::string& english) {
  if (language() == "en") return english;
  static std::mutex loading;
  static std::map<std::pair<fs::path, std::string>, std::vector<PoFile>> loaded;
  const std::scoped_lock lock(loading);
  const std::pair key{lab_folder, language()};
  if (!loaded.contains(key)) loaded[key] = catalogs_in({lab_folder / "translations"}, language());
  const std::string* found = translation_in(loaded[key], english);
  return found ? *found : english;
}

fs::path handout_in(const fs::path& lab_folder) {
  for (const std::string& name : names_of_language()) {
    fs::path file = lab_folder / "translations" / fmt::format("handout.{}.md", name);
    if (fs::exists(file)) return file;
  }
  return lab_folder / "handout.md";
}

}  // namespace gpulab
