#include "work/questions.hpp"

#include "base/translation.hpp"
#include "work/confinement.hpp"
#include "work/notes.hpp"

namespace gpulab {
namespace {

// Stands where a heading starts a new part of the notes.
constexpr char new_part = '\x01';

// Without comments, rules, spaces and marks of emphasis, which an editor may lay out otherwise.
std::string bare_text(const std::string& typed) {
  std::string marked;
  bool in_code = false;
  for (const std::string& line : lines_of(typed)) {
    in_code ^= line.starts_with("```") || line.starts_with("~~~");
    const bool is_heading = !in_code && (line.starts_with("# ") || line.starts_with("## "));
    if (is_heading && !mentions(lower(line), "answer") && !mentions(line, "答")) marked += new_part;
    marked += line + '\n';
  }
  for (const char* blank : {"<br>", "<br/>", "<br />", "&nbsp;", "\u00a0", "\u200b", "\u3000"})
    marked = replace_all(marked, blank, "");
  std::string bare;
  bool may_be_comment = true;
  for (std::string_view text = marked; !text.empty(); text.remove_prefix(1)) {
    if (may_be_comment && text.starts_with("<!--")) {
      const std::size_t end = text.find("-->");
      may_be_comment = end != std::string_view::npos;
      if (may_be_comment) text.remove_prefix(end + 2);
    } else if (!mentions(" \t\r\n*_-#>`\\", text.substr(0, 1))) {
      bare += text[0];
    }
  }
  return bare;
}

// The number of the next question is none.
bool is_an_answer(const std::string& following, std::size_t next_number) {
  const std::string bare = following.substr(0, following.find(new_part));
  return !bare.empty() && bare != fmt::format("{}.", next_number);
}

}  // namespace

Strings questions_in(const std::string& handout) {
  const Strings signs = {"question", "问题", "思考"};
  Strings questions, last_list;
  bool asking = false, in_item = false;
  for (const auto& line : lines_of(handout)) {
    const std::size_t mark = line.find_first_not_of("0123456789");
    const bool starts_item =
        line.starts_with("- ") || (mark > 0 && mark < line.size() && line[mark] == '.');
    if (line.starts_with('#')) {
      asking =
          std::ranges::any_of(signs, [&](const auto& sign) { return mentions(lower(line), sign); });
      last_list.clear();
    }
    Strings& list = asking ? questions : last_list;
    in_item = starts_item || (in_item && line.starts_with(' '));
    if (starts_item) list.push_back(trim(line.substr(mark + 1)));
    if (in_item && !starts_item) list.back() += ' ' + trim(line);
  }
  // In another language the heading has another word.
  return questions.empty() && mentions(join(last_list), "?") ? last_list : questions;
}

Strings questions_behind(const std::string& notes, const fs::path& workspace,
                         const fs::path& lab_folder) {
  std::vector<fs::path> handouts;
  if (lies_within(workspace / "handout.md", workspace))
    handouts.push_back(workspace / "handout.md");
  if (!lab_folder.empty()) {
    handouts.push_back(lab_folder / "handout.md");
    append(handouts, list_folder(lab_folder / "translations"));
  }
  const std::string bare = bare_text(notes);
  const auto is_repeated = [&](const std::string& question) {
    return mentions(bare, bare_text(question));
  };
  Strings likeliest;
  for (const fs::path& handout : handouts) {
    if (handout.extension() != ".md" || !fs::is_regular_file(handout)) continue;
    Strings questions = questions_in(read_file(handout, max_notes_bytes));
    if (std::ranges::any_of(questions, is_repeated)) return questions;
    if (likeliest.empty()) likeliest = std::move(questions);
  }
  return likeliest;
}

std::string blank_notes(const Strings& questions) {
  // Translators: headings may follow, for the sections of that language's report template.
  std::string body = tr("<!-- Write in Markdown, below each question. `gpulab report` puts this "
                        "file in your report. -->") +
                     '\n';
  for (std::size_t q = 0; q < questions.size(); ++q)
    body += fmt::format("\n**{}. {}**\n\n\n", q + 1, questions[q]);
  return notes_text({.body = body});
}

Strings remarks_on_answers(const std::string& notes, const Strings& questions) {
  const std::string bare = bare_text(notes);
  std::map<std::size_t, std::size_t> by_place;
  std::vector<std::size_t> absent, unanswered;
  for (std::size_t q = 0; q < questions.size(); ++q) {
    const std::size_t place = bare.find(bare_text(questions[q]));
    place == std::string::npos ? absent.push_back(q + 1) : void(by_place[place] = q);
  }
  for (auto found = by_place.begin(); found != by_place.end(); ++found) {
    const auto next = std::next(found);
    const bool is_last = next == by_place.end();
    const std::size_t begin = found->first + bare_text(questions[found->second]).size(),
                      end = is_last ? bare.size() : std::max(begin, next->first);
    if (!is_an_answer(bare.substr(begin, end - begin), is_last ? 0 : next->second + 1))
      unanswered.push_back(found->second + 1);
  }
  std::ranges::sort(unanswered);
  Strings remarks;
  if (!unanswered.empty())
    remarks.push_back(tr_count("Question {numbers} has no answer in notes.md.",
                               "Questions {numbers} have no answer in notes.md.",
                               std::ssize(unanswered), {{"numbers", join(unanswered)}}));
  if (!absent.empty())
    remarks.push_back(tr_count(
        "Question {numbers} is not in notes.md, so see for yourself that it is answered.",
        "Questions {numbers} are not in notes.md, so see for yourself that they are answered.",
        std::ssize(absent), {{"numbers", join(absent)}}));
  return remarks;
}

}  // namespace gpulab
