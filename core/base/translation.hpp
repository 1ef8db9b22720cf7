// gpulab in the user's language. scripts/list-messages collects what these functions are given.
//
// Text that is shown at once is translated as it is made, by tr(). Text that is thrown, stored or
// sent is made in English, by Error or translatable(), and passed through translated() where it is
// shown. So a results file is the same for everyone, and each reads it in their own language.
#pragma once

#include <optional>

#include "base/files.hpp"
#include "base/gaps.hpp"

namespace gpulab {

// What GPULAB_LANG or else the locale asks for, as "zh_CN".
std::string users_language();
// For the whole process, which starts in English. Throws if a catalog is damaged.
void use_language(const std::string& name);
const std::string& language();
// That, or "en" if gpulab has no catalog for it.
std::string spoken_language();
// Whether text in that language suits a reader of the one in use, as "zh" does for "zh_CN".
bool is_in_language(const std::string& name);
// For whoever chose it or translated it.
Strings complaints_about_language();
// "zh_CN" and then "zh".
Strings names_of_language();

class LanguageScope {
 public:
  explicit LanguageScope(const std::string& name) { use_language(name); }
  LanguageScope(const LanguageScope&) = delete;
  LanguageScope& operator=(const LanguageScope&) = delete;
  ~LanguageScope() { use_language(before_); }

 private:
  std::string before_ = language();
};

std::string tr(std::string_view english, const GapValues& values = {});
// The count goes into {count}.
std::string tr_count(std::string_view one, std::string_view several, std::int64_t count,
                     GapValues values = {});

// Marks a message that is translated elsewhere.
constexpr const char* msgid(const char* english) { return english; }

template <class... Args>
std::string translatable(fmt::format_string<Args...> english, Args&&... args) {
  return fmt::format(english, std::forward<Args>(args)...);
}
// "1 core" or "8 cores", from "{} core" and "{} cores".
std::string translatable_count(std::string_view one, std::string_view several, std::int64_t count);
std::string translated(std::string_view english);

// A lab's folder has its own catalogs, for its title, hints and help.
std::string tr_in_lab(const fs::path& lab_folder, const std::string& english);
// The English one if there is none in the language. It need not exist.
fs::path handout_in(const fs::path& lab_folder);

}  // namespace gpulab
