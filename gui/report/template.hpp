// A report's form and language.
#pragma once

#include "base/files.hpp"
#include "base/words.hpp"

namespace gpulab {

struct Section {
  std::string heading, text;
  Strings show;   // machine, method, findings, table, charts, image, profile, source, notes
  Strings notes;  // the headings in the student's notes that belong here
};

struct ReportTemplate {
  std::string language;
  std::vector<Section> sections;
  std::map<std::string, std::string> sentences;
  Words words;
  fs::path folder;

  // "" if the template has turned that sentence off.
  std::string sentence(const std::string& key,
                       const std::map<std::string, std::string>& values) const {
    return fill_in(sentences.at(key), values);
  }
};

// A file, or the name of one that gpulab ships. What it leaves out is as in the English one.
ReportTemplate read_template(const std::string& name);

}  // namespace gpulab
