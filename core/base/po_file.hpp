// A gettext catalog, read from its .po file. libintl will not serve: it translates only where the
// user's locale is installed, as on few clusters and containers, and into one language a process.
#pragma once

#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

struct PoEntry {
  std::string plural;  // in English, if it has one
  Strings forms;
};

struct PoFile {
  std::map<std::string, PoEntry, std::less<>> entries;  // by their English
  std::string plural_rule = "n != 1";

  // Null if there is no translation.
  const std::string* find(std::string_view english, std::int64_t count = 1) const;
};

// Without the entries that are empty or fuzzy. Throws, with the line.
PoFile parse_po(std::string_view text, const std::string& name);
PoFile read_po(const fs::path& file);

// A template for msginit, of messages with their plurals or "".
std::string pot_text(const std::vector<std::pair<std::string, std::string>>& messages);

}  // namespace gpulab
