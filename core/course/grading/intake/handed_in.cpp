// Files are found level by level, and sources are read in the order of their use, so that a limit
// falls on what matters least.
#include "course/grading/intake/handed_in.hpp"

#include <deque>

#include "base/interrupt.hpp"
#include "base/translation.hpp"
#include "base/units.hpp"
#include "course/encoding.hpp"
#include "course/grading/intake/file_kinds.hpp"
#include "toolchain/included_files.hpp"
#include "toolchain/module.hpp"

namespace gpulab {
namespace {

constexpr int max_nesting = 3;
constexpr std::size_t most_notes = 5;

// The names that must stay as they are, though they end as those of Canvas's second uploads do.
std::set<std::string> names_in_use(const Submission& submission, const Strings& task_files) {
  std::set<std::string> names(task_files.begin(), task_files.end());
  for (const auto& upload : submission.uploads) {
    if (upload.number == 0 || !is_code(upload.name) ||
        !fs::is_regular_file(fs::symlink_status(upload.path)) ||
        fs::file_size(upload.path) > max_source_bytes)
      continue;
    for (const auto& header : names_included_by(read_file(upload.path)))
      names.insert(fs::path(header).filename());
  }
  return names;
}

}  // namespace

std::string bare_name(const fs::path& path) {
  const fs::path name = lower(composed(path.filename().string()));
  return name.extension() == ".txt" && is_code(name) ? name.stem() : name;
}

HandedIn::HandedIn(const Submission& submission, const Strings& task_files) {
  for (const auto& fault : submission.faults) {
    note(fault.why);
    is_partial |= is_archive(fault.name) || (fault.is_damaged && !is_document(fault.name));
  }
  try {
    find_files(top_entries(submission, task_files));
    read_sources(task_files);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    machine_failure = error.what();
  }
}

void HandedIn::note(const std::string& text) {
  if (notes.size() < most_notes) add_once(notes, as_utf8(text));
}

std::vector<HandedIn::Entry> HandedIn::top_entries(const Submission& submission,
                                                   const Strings& task_files) {
  std::vector<Upload> uploads = submission.uploads;
  std::ranges::stable_sort(uploads, std::greater(), &Upload::number);
  const std::set<std::string> in_use = names_in_use(submission, task_files);
  std::set<std::string> taken;
  std::vector<Entry> entries;
  for (const auto& upload : uploads) {
    if (fs::is_directory(upload.path)) {
      // The instructor's own link to a student's folder is followed.
      entries.push_back({fs::canonical(upload.path), taken.insert("").second ? "" : upload.name});
      continue;
    }
    const bool may_be_again =
        upload.number > 0 && !in_use.contains(upload.name) && !is_document(upload.name);
    std::string name = may_be_again ? without_upload_suffix(upload.name) : upload.name;
    if (!taken.insert(name).second)
      name = fmt::format("{}{:.0f}/{}", earlier_uploads, upload.number - 1, upload.name);
    entries.push_back({upload.path, name});
  }
  return entries;
}

void HandedIn::find_files(std::vector<Entry> entries) {
  const auto limit = static_cast<std::size_t>(student_allowance.files);
  for (std::size_t next = 0; next < entries.size(); ++next) {
    if (next == limit) {
      note(translatable("only the first {} files are read", student_allowance.files));
      is_partial = true;
      return;
    }
    const Entry entry = entries[next];
    const fs::file_status status = fs::symlink_status(entry.path);
    if (fs::is_directory(status)) {
      std::vector<fs::path> inside(fs::directory_iterator(entry.path),
                                   {});  // throws, if unreadable
      std::ranges::sort(inside);
      for (const auto& path : inside) {
        if (!is_litter(path))
          entries.push_back({path, entry.name / path.filename(), entry.nesting});
      }
    } else if (fs::is_regular_file(status) && is_archive(entry.name)) {
      unpack(entry, entries);
    } else if (fs::is_regular_file(status)) {
      files_.push_back(entry);
      if (is_document(entry.name)) documents[entry.name] = entry.path;
    }
  }
}

void HandedIn::unpack(const Entry& archive, std::vector<Entry>& entries) {
  const std::string shown = archive.name.filename();
  if (archive.nesting == max_nesting) {
    note(translatable("{} is refused: archives are nested more than {} deep", shown, max_nesting));
    is_partial = true;
    return;
  }
  const fs::path& folder = unpacked_.emplace_back().path();
  try {
    for (const auto& fault : unpack_archive(archive.path, folder, allowance_, {share_to_unpack})) {
      note(fmt::format("in {}, {}", shown, fault.why));
      if (fault.is_damaged) fs::remove(folder / fault.name);
    }
  } catch (const ArchiveOverLimit& error) {
    note(replace_all(error.what(), archive.path.filename().string(), shown));
    is_partial = true;
  } catch (const BadArchive& error) {
    note(replace_all(error.what(), archive.path.filename().string(), shown));
  }
  entries.push_back({folder, archive.name, archive.nesting + 1});
}

void HandedIn::read_sources(const Strings& task_files) {
  std::multimap<std::string, const Entry*> unread;
  for (const auto& file : files_) unread.emplace(bare_name(file.name), &file);
  double room = max_student_source_bytes;
  const auto read = [&](const Entry& file, bool is_included) {
    // One that is too large to be an answer is kept as a stand-in, for the check to report.
    const std::uintmax_t size = fs::file_size(file.path);
    const bool is_stand_in = !is_included && size > max_source_bytes;
    const auto bytes = static_cast<double>(is_stand_in ? max_source_bytes + 1 : size);
    if (bytes > room) {
      if (!std::exchange(is_partial, true))
        note(translatable("only {} of sources are read", format_bytes(max_student_source_bytes)));
      return Strings();
    }
    room -= bytes;
    sources[file.name] =
        is_stand_in ? std::string(max_source_bytes + 1, ' ') : read_file(file.path);
    return names_included_by(sources[file.name]);
  };
  const auto read_included = [&](const Strings& headers) {
    for (std::deque<std::string> left(headers.begin(), headers.end()); !left.empty();
         left.pop_front()) {
      while (const auto file = unread.extract(bare_name(left.front()))) {
        for (const auto& header : read(*file.mapped(), true)) left.push_back(header);
      }
    }
  };
  read_included(task_files);
  for (const auto& file : files_) {
    if (is_code(file.name) && !sources.contains(file.name)) read_included(read(file, false));
  }
}

}  // namespace gpulab
