#include "remote/server/lab_intake.hpp"

#include "base/places.hpp"
#include "base/translation.hpp"
#include "remote/lab_identity.hpp"

namespace gpulab::remote {
namespace {

void drop_unused_labs(const fs::path& folder) {
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::days(30);
  std::error_code already_gone;
  for (const fs::path& copy : list_folder(folder)) {
    if (fs::last_write_time(copy, already_gone) < long_ago) fs::remove_all(copy, already_gone);
  }
}

}  // namespace

LabIntake::LabIntake(const LabOffer& offer, const Workplace& place) {
  Catalog catalog(ignore_warning);
  const LabPointer installed =
      place.terms.is_own_account ? catalog.try_find(offer.name) : catalog.find(offer.name);
  const bool is_alike = installed && declared_hash_of(files_of(*installed)) == offer.declared_hash;
  if (!place.terms.is_own_account || (is_alike && offer.is_installed)) {
    if (!is_alike)
      place.tell(
          translatable("its own copy of {} is used, which differs from yours.", installed->name));
    installed_ = installed;
  } else {
    const fs::path labs = cache_folder() / "labs", kept = labs / safe_name(offer.whole_hash);
    kept_plugin_ = kept / (safe_name(offer.name) + ".so");
    std::error_code absent;
    fs::last_write_time(kept, fs::file_time_type::clock::now(), absent);
    drop_unused_labs(labs);
    fs::create_directories(labs);
    if (!fs::exists(kept_plugin_)) draft_.emplace(labs);
  }
  place.line.send(LabAnswer{.is_wanted = draft_.has_value()});
}

void LabIntake::add(const PartOfLab& file, const std::string& bytes) const {
  if (!draft_) throw Error("this server did not ask for a lab's files");
  write_new_file(*draft_ / ("/" / file.name.value).lexically_normal().relative_path(), bytes);
}

LabPointer LabIntake::finish() {
  if (installed_) return installed_;
  std::error_code another_job_was_first;
  if (draft_) fs::rename(draft_->path(), kept_plugin_.parent_path(), another_job_was_first);
  return load_plugin(kept_plugin_);
}

}  // namespace gpulab::remote
