// A report's form and language.
#pragma once

#include "base/files.hpp"
#include "base/words.hpp"

namespace gpulab {

// What gpulab can put in a section.
enum class ReportPart : std::uint8_t {
  work,
  machine,
  method,
  findings,
  table,
  charts,
  image,
  profile,
  source,
  notes
};

struct Section {
  std::string heading, text;
  std::vector<ReportPart> show;
  Strings notes;  // the headings in the student's notes that belong here
};

struct ReportTemplate {
  std::string language;
  std::vector<Section> sections;
  GapValues sentences = {{"byline", ""}};  // those that it rewords
  Words words;
  fs::path folder;
  fs::path reference_doc;

  // "" if the template has turned that sentence off.
  std::string sentence(const std::string& key, const GapValues& values = {}) const;
};

// A file, the name of one that gpulab ships, or "" for that of the user's language. What it leaves
// out is as in the shipped one of its language.
ReportTemplate read_template(const std::string& name);

}  // namespace gpulab
