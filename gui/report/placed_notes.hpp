// A student's notes, shared out among the sections of a report.
#pragma once

#include "document/document.hpp"
#include "report/template.hpp"
#include "work/notes.hpp"

namespace gpulab {

struct PlacedNotes {
  Byline student;
  std::map<const Section*, Blocks> by_section;  // null for those that no section asks for
  std::vector<fs::path> files;                  // its own, and those of its pictures
  Strings remarks;
};

// Those in the file that is `named`, or else the workspace's. Either may be empty.
PlacedNotes place_notes(const fs::path& named, const fs::path& workspace,
                        const ReportTemplate& form);

// A picture that has a paragraph to itself becomes a figure.
Blocks blocks_of(std::vector<Prose> parsed);

}  // namespace gpulab
