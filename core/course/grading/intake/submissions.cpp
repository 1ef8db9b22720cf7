#include "course/grading/intake/submissions.hpp"

#include "base/units.hpp"
#include "course/encoding.hpp"
#include "course/grading/intake/file_kinds.hpp"
#include "course/grading/intake/naming_choice.hpp"

namespace gpulab {
namespace {

// The top of a download, and what its names say.
struct Listing {
  std::vector<fs::path> paths;
  std::vector<TopEntry> entries;
  Naming naming = Naming::plain;
  DownloadNames names = {};  // none for a stray file
};

// What lies beside a class, and is no student's.
bool is_instructors(const fs::path& file) {
  const std::string name = lower(file.filename().string());
  const Strings kinds = {".csv", ".xlsx", ".xls", ".ods", ".log", ".sh", ".yaml", ".yml"};
  return !fs::is_directory(file) && (name.starts_with("readme") || name == "index.html" ||
                                     has(kinds, fs::path(name).extension()));
}

std::vector<fs::path> entries_of(const fs::path& folder, const std::vector<fs::path>& skipped) {
  std::vector<fs::path> entries = list_folder(folder);
  std::erase_if(entries, [&](const fs::path& entry) {
    std::error_code absent;
    return is_litter(entry) || std::ranges::any_of(skipped, [&](const fs::path& own) {
             return fs::equivalent(entry, own, absent);
           });
  });
  return entries;
}

bool is_in_a_scheme(const fs::path& path) {
  return std::ranges::any_of(
      std::array{Naming::canvas, Naming::canvas_anonymous, Naming::moodle}, [&](Naming naming) {
        return read_entries({{path.filename(), fs::is_directory(path)}}, naming)[0].has_value();
      });
}

// A zip of a class's folder has that folder at its top, and so has a download that was unpacked.
fs::path inside_wrapper(const fs::path& folder, bool was_archive, const IntakeOptions& options) {
  std::vector<fs::path> top = entries_of(folder, options.skipped);
  std::erase_if(top, is_instructors);
  if (top.size() != 1 || !fs::is_directory(top[0]) || is_in_a_scheme(top[0])) return folder;
  std::vector<fs::path> inner = entries_of(top[0], options.skipped);
  std::erase_if(inner, is_instructors);
  const auto is_own_code = [](const fs::path& path) {
    return is_code(path) && !is_in_a_scheme(path);
  };
  const bool is_download = !inner.empty() && std::ranges::all_of(inner, is_in_a_scheme);
  const bool is_class = inner.size() > 1 && std::ranges::none_of(inner, is_own_code);
  return (is_download && (was_archive || inner.size() > 1)) || (was_archive && is_class) ? top[0]
                                                                                         : folder;
}

std::optional<DownloadName> plain_name_of(const TopEntry& entry) {
  if (entry.is_folder) return DownloadName{.student = entry.name};
  fs::path stem = fs::path(entry.name).stem();
  if (lower(stem.extension().string()) == ".tar" || is_code(stem)) stem = stem.stem();
  return DownloadName{.student = stem, .file = entry.name};
}

// `encoding` is that of the names on the disk.
Listing list_download(const fs::path& folder, const IntakeOptions& options,
                      const std::string& encoding) {
  Listing listing{.paths = entries_of(folder, options.skipped), .entries = {}};
  for (const auto& path : listing.paths) {
    const std::string raw = path.filename();
    const bool stays = encoding.empty() || is_utf8(raw);
    listing.entries.push_back(
        {.name = composed(stays ? raw : recoded(raw, encoding, "UTF-8").value_or(raw)),
         .is_folder = fs::is_directory(path)});
  }
  listing.naming =
      options.naming ? *options.naming : choose_naming(listing.entries, options.task_files);
  listing.names = read_entries(listing.entries, listing.naming);
  for (std::size_t e = 0; e < listing.paths.size(); ++e) {
    const bool is_somebodys = listing.naming == Naming::plain ? !is_instructors(listing.paths[e])
                                                              : could_be_work(listing.entries[e]);
    if (!listing.names[e] && is_somebodys) listing.names[e] = plain_name_of(listing.entries[e]);
  }
  return listing;
}

// The names of the students' own files may stay as they are.
std::optional<std::string> unreadable_name(const Listing& listing) {
  for (const auto& name : listing.names) {
    if (name && !is_utf8(name->student)) return name->student;
  }
  return std::nullopt;
}

// By the entry at the top of the download, with names from below it.
std::multimap<fs::path, EntryFault> faults_by_entry(const std::vector<EntryFault>& faults,
                                                    const fs::path& unpacked, const fs::path& top) {
  std::multimap<fs::path, EntryFault> found;
  for (const auto& fault : faults) {
    const fs::path inside = (unpacked / fault.name).lexically_relative(top);
    if (!inside.empty()) found.emplace(top / *inside.begin(), fault);
  }
  return found;
}

std::vector<Submission> group_by_student(const Listing& listing,
                                         const std::multimap<fs::path, EntryFault>& faults) {
  std::map<std::string, Submission> by_key;
  for (std::size_t e = 0; e < listing.paths.size(); ++e) {
    const std::optional<DownloadName>& name = listing.names[e];
    if (!name) continue;
    const Student student{
        .name = shown_name(name->student), .id = name->id, .label = shown_name(name->student)};
    Submission& submission = by_key.try_emplace(student.key(), Submission{student}).first->second;
    submission.late |= name->late;
    submission.uploads.push_back({.name = name->file.empty() ? listing.entries[e].name : name->file,
                                  .path = listing.paths[e],
                                  .number = name->upload});
    const auto [first, end] = faults.equal_range(listing.paths[e]);
    for (auto fault = first; fault != end; ++fault) submission.faults.push_back(fault->second);
  }
  std::vector<Submission> all;
  all.reserve(by_key.size());
  for (auto& [key, submission] : by_key) all.push_back(std::move(submission));
  std::ranges::stable_sort(all, {}, &Submission::name);
  return all;
}

}  // namespace

Submissions::Submissions(const fs::path& place, const IntakeOptions& options) {
  if (!fs::exists(place)) throw Error("there is no folder or archive {}", place.string());
  const bool is_packed = !fs::is_directory(place);
  std::multimap<fs::path, EntryFault> faults;
  const auto list = [&](const std::string& encoding) {
    if (!is_packed) return list_download(inside_wrapper(place, false, options), options, encoding);
    unpacked_ = std::make_unique<TempFolder>();
    Allowance allowance = class_allowance;
    const auto found =
        unpack_archive(place, unpacked_->path(), allowance, {share_to_unpack, encoding});
    const fs::path top = inside_wrapper(unpacked_->path(), true, options);
    faults = faults_by_entry(found, unpacked_->path(), top);
    return list_download(top, options, encoding);
  };
  // --encoding may be meant for a sheet, beside a download that is in UTF-8.
  Listing listing = list("");
  if (unreadable_name(listing) && !options.encoding.empty()) listing = list(options.encoding);
  if (const auto name = unreadable_name(listing))
    throw Error("{}: the name \"{}\" is not in {}. {}", place.string(), printable(as_utf8(*name)),
                options.encoding.empty() ? "UTF-8" : options.encoding, name_the_encoding);
  naming = listing.naming;
  all = group_by_student(listing, faults);
  for (std::size_t e = 0; e < listing.paths.size(); ++e) {
    if (!listing.names[e]) strays.push_back(as_utf8(listing.entries[e].name));
  }
  for (const auto& [entry, fault] : faults) {
    if (!std::ranges::binary_search(listing.paths, entry)) strays.push_back(as_utf8(fault.name));
  }
  if (all.empty())
    throw Error(
        "{} holds no submission. It needs a folder for each student, or Canvas's or Moodle's "
        "files.",
        place.string());
}

std::string Submissions::description() const {
  const char* scheme = std::array{"a folder or a file named after each", "Canvas's names",
                                  "Canvas's anonymous names", "Moodle's names"}
                           .at(static_cast<std::size_t>(naming));
  return fmt::format("Found {}, by {}.{}", plural(std::ssize(all), "student"), scheme,
                     strays.empty() ? "" : " Passed over, as nobody's: " + some_of(strays));
}

std::string shown_name(const std::string& raw) {
  constexpr std::size_t longest_name = 150;
  std::string name = trim(printable(as_utf8(raw.substr(0, longest_name))));
  std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\t' || c == '/'; }, ' ');
  const bool is_unchanged = name == raw && name != "." && name != "..";
  return is_unchanged ? name : name + '~' + sha256(raw).substr(0, 6);
}

}  // namespace gpulab
