#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// The limits on a YAML file.
inline constexpr std::size_t max_yaml_bytes = 250'000;
inline constexpr std::size_t max_yaml_depth = 32;
inline constexpr std::size_t max_yaml_values = 150'000;  // with its aliases expanded

struct YamlSource {
  std::string name, text;
  bool from_file = true;  // else it is a command-line argument, and has no lines
};

// A YAML value that knows where it was written, so that a complaint can point there.
struct Yaml {
  enum class Kind : std::uint8_t { null, scalar, list, map };
  Kind kind = Kind::null;
  bool quoted = false;
  int line = 1, column = 1;
  std::string text;
  std::vector<Yaml> keys, items;  // a map has both
  std::shared_ptr<const YamlSource> source;

  template <class... Args>
  [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
    throw Error("{}", located(fmt::format(format, std::forward<Args>(args)...)));
  }
  // "file:line:column: message", and what on that line may be the real cause.
  std::string located(const std::string& message) const;

  // The value under a key, in any letter case. Null if the key is absent or has no value.
  const Yaml* find(std::string_view key) const;
  const Yaml& require(std::string_view key, std::string_view owner) const;
  // These do for a key that may be absent what as_text, as_list and as_names do for its value.
  std::string text_at(std::string_view key, const std::string& fallback = "") const;
  std::vector<const Yaml*> list_at(std::string_view key) const;
  std::vector<Yaml> names_at(std::string_view key) const;
  void erase(std::string_view key);
  // Fails unless this is a map with no keys but these. `owner` is "a config".
  void allow_keys(const Strings& allowed, std::string_view owner) const;

  const std::string& as_text(std::string_view what) const;
  bool as_flag(std::string_view what) const;
  // The items of a list; anything else stands for a list of one.
  std::vector<const Yaml*> as_list() const;
  // The same for names, which may also be written "a, b".
  std::vector<Yaml> as_names(std::string_view what) const;
  // The choice that this names, in the choice's own spelling. `problem` is "vecadd has no variant".
  const std::string& as_choice(const Strings& choices, std::string_view problem) const;
};

// Keys and names match whatever their letter case, and with - or a space for _.
bool same_name(std::string_view a, std::string_view b);

Yaml parse_yaml(YamlSource source);
Yaml read_yaml(const fs::path& file);
// With no comments, and its aliases expanded.
std::string yaml_text(const Yaml& node);

}  // namespace gpulab
