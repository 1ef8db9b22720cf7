// A handout's questions, and which of them the notes answer.
#pragma once

#include "base/files.hpp"
#include "base/text.hpp"

namespace gpulab {

// The items of the list under a heading that speaks of questions, or else of the last section if
// they ask something.
Strings questions_in(const std::string& handout);
// Those of the handout that these notes were started from, of several in different languages.
Strings questions_behind(const std::string& notes, const fs::path& workspace,
                         const fs::path& lab_folder);
// With room for an answer under each.
std::string blank_notes(const Strings& questions);
// A sentence on those that have no answer, and one on those that the notes do not repeat.
Strings remarks_on_answers(const std::string& notes, const Strings& questions);

}  // namespace gpulab
