#include "course/grading/pages/portfolio.hpp"

#include "base/units.hpp"
#include "course/encoding.hpp"
#include "course/grading/intake/file_kinds.hpp"
#include "course/grading/pages/html.hpp"

namespace gpulab {
namespace {

// So that a browser can open the page of a large class.
constexpr std::size_t longest_shown_text = 100'000, most_shown_sources = 20, most_documents = 30;

void show_text(ShownFile& file, const std::string& bytes, const std::string& encoding) {
  file.text = is_utf8(bytes) || encoding.empty()
                  ? bytes
                  : recoded(bytes, encoding, "UTF-8").value_or(bytes);
  if (!is_utf8(file.text)) file.remark = std::string("It is not in UTF-8. ") + name_the_encoding;
  if (file.text.size() <= longest_shown_text) return;
  file.text.resize(longest_shown_text);
  file.remark = fmt::format("Only its first {} are shown.", format_bytes(longest_shown_text));
}

ShownFile::Sort sort_of(const fs::path& name) {
  const std::string extension = lower(name.extension().string());
  if (has(Strings{".md", ".txt"}, extension)) return ShownFile::Sort::text;
  if (has(Strings{".pdf", ".html", ".htm"}, extension)) return ShownFile::Sort::page;
  return has(Strings{".png", ".jpg", ".jpeg"}, extension) ? ShownFile::Sort::picture
                                                          : ShownFile::Sort::other;
}

Answer answer_of(const BuildFiles& files, const std::string& starter, const fs::path& folder,
                 const std::string& encoding, Copies& copies) {
  Answer answer;
  Strings texts;
  for (const fs::path path : files.own) {
    texts.push_back(files.all.at(path));
    ShownFile file{.name = path.lexically_relative(fs::path(files.main).parent_path()),
                   .copy = copies.add("sources" / folder, path.filename(), texts.back())};
    if (answer.sources.size() == most_shown_sources) continue;
    show_text(file, texts.back(), encoding);
    answer.sources.push_back(std::move(file));
  }
  answer.likeness = likeness_of(texts, starter);
  return answer;
}

void copy_document(ShownFile& file, const fs::path& path, const fs::path& folder,
                   const std::string& encoding, Copies& copies) {
  // Of one that is too large, only the name was unpacked.
  const std::uintmax_t size = fs::file_size(path);
  if (size == 0 || static_cast<double>(size) > max_student_source_bytes) {
    file.remark = fmt::format("It is empty, or over {}. Look in the download.",
                              format_bytes(max_student_source_bytes));
    return;
  }
  const std::string bytes = read_file(path);
  const fs::path name = fs::path(file.name).filename();
  const bool is_html = lower(name.extension().string()).starts_with(".htm");
  file.copy = copies.add("documents" / folder, name, is_html ? sealed_page(bytes) : bytes);
  if (file.sort == ShownFile::Sort::text) show_text(file, bytes, encoding);
}

}  // namespace

Portfolio portfolio_of(const Student& student, const Grader& grader, const Grader::Work& work,
                       const std::string& encoding, Copies& copies) {
  const fs::path folder = shown_name(student.label);
  const Assignment& assignment = grader.assignment();
  Portfolio portfolio;
  for (const auto& task : assignment.tasks) {
    const auto starter = assignment.starters.find(task.file_name());
    if (const auto files = grader.build_files(work, task))
      portfolio.answers[task.name] =
          answer_of(*files, starter == assignment.starters.end() ? "" : starter->second, folder,
                    encoding, copies);
  }
  std::vector<ShownFile>& documents = portfolio.documents;
  for (const auto& [name, path] : work.handed.documents)
    documents.push_back({.sort = sort_of(name), .name = name});
  // A heap of logs or pictures must not push the report out.
  std::ranges::stable_sort(documents, {}, [](const ShownFile& file) {
    const bool is_written_for_us = fs::path(file.name).filename() == "notes.md" ||
                                   file.sort == ShownFile::Sort::page ||
                                   file.sort == ShownFile::Sort::other;
    return std::tuple{!is_written_for_us, std::ranges::count(file.name, '/'), file.sort};
  });
  portfolio.documents_left_out = documents.size() - std::min(documents.size(), most_documents);
  documents.resize(documents.size() - portfolio.documents_left_out);
  for (ShownFile& file : documents) {
    try {
      copy_document(file, work.handed.documents.at(file.name), folder, encoding, copies);
    } catch (const std::runtime_error& error) {
      file.remark = error.what();
    }
  }
  return portfolio;
}

}  // namespace gpulab
