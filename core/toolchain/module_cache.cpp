// What is known before a build makes the key: the commands, their programs, the environment and the
// sources. Which headers count is known only afterwards, so KEY.json records the files read, a
// fingerprint of them, and the hash of the binary. A lookup works out both again, and anything that
// does not match is a miss.
//
// A binary is named after its own hash, so a later build never puts other code under a name that a
// running command holds.
#include "toolchain/module_cache.hpp"

#include "base/error.hpp"
#include "base/places.hpp"
#include "toolchain/header_snapshot.hpp"

namespace gpulab {
namespace {

constexpr std::size_t max_cached_files = 2000;
constexpr int max_build_attempts = 3;

// They steer the search for headers, libraries and the compilers' own parts, or add flags.
constexpr std::array compiler_variables = {
    "CPATH",       "C_INCLUDE_PATH",    "CPLUS_INCLUDE_PATH", "LIBRARY_PATH",
    "LD_RUN_PATH", "COMPILER_PATH",     "GCC_EXEC_PREFIX",    "SOURCE_DATE_EPOCH",
    "NVCC_CCBIN",  "NVCC_APPEND_FLAGS", "NVCC_PREPEND_FLAGS", "CUDAFE_FLAGS",
    "PTXAS_FLAGS", "INCLUDES",          "SYSTEM_INCLUDES",    "NVHPC_CUDA_HOME",
    "NVLOCALRC"};

struct CacheRecord {
  Strings files_read;
  std::string fingerprint;
  std::string binary_hash;
  std::string messages;
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CacheRecord, files_read, fingerprint, binary_hash, messages)

std::string program_stamp(const std::string& name) {
  const std::optional<fs::path> program = find_program(name);
  const std::optional<FileStamp> stamp = program ? stamp_of(*program) : std::nullopt;
  return stamp ? stamp->text() : "absent";
}

std::string cache_key(const BuildJob& job, const Strings& setting) {
  std::string identity;
  const auto add = [&](std::string_view part) {
    identity += fmt::format("{}:{}", part.size(), part);  // the size keeps the parts apart
  };
  add(GPULAB_VERSION);
  add(install_prefix().string());
  add(job.confine ? "confined" : "trusted");  // a sandbox hides headers
  for (const auto& part : setting) add(part);
  for (const char* variable : compiler_variables) add(environment(variable).value_or(""));
  for (const BuildStage& stage : job.stages) {
    for (const BuildCommand& command : stage) {
      add(program_stamp(command.arguments.at(0)));
      add(command.quiet ? "quiet" : "heard");
      for (const auto& argument : command.arguments) add(argument);
    }
  }
  for (const auto& [name, text] : job.files) {
    add(name);
    add(text);
  }
  return sha256(identity).substr(0, 32);
}

fs::path binary_path(fs::path record_file, const std::string& binary_hash) {
  return record_file.replace_extension(binary_hash.substr(0, 16) + ".so");
}

std::string checksum_of(const nlohmann::json& record) {
  return sha256(record.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void write_record(const fs::path& file, const CacheRecord& record) {
  const nlohmann::json fields = record;
  write_file(file, dump({{"record", fields}, {"checksum", checksum_of(fields)}}));
}

// Throws if the file is missing or damaged.
CacheRecord read_record(const fs::path& file) {
  const auto stored = nlohmann::json::parse(read_file(file));
  const nlohmann::json& fields = stored.at("record");
  if (stored.at("checksum") != checksum_of(fields)) throw Error("{} is damaged", file.string());
  return fields.get<CacheRecord>();
}

std::optional<CachedBuild> look_up(const BuildJob& job, const fs::path& record_file) {
  if (!stamp_of(record_file)) return std::nullopt;
  try {
    const CacheRecord record = read_record(record_file);
    const HeaderSnapshot now = snapshot_headers(job, record.files_read);
    if (now.fingerprint() != record.fingerprint) return std::nullopt;
    const fs::path binary = binary_path(record_file, record.binary_hash);
    if (sha256(read_file(binary)) != record.binary_hash) return std::nullopt;
    return CachedBuild{.file = binary, .messages = record.messages, .was_cached = true};
  } catch (const Error&) {
    return std::nullopt;
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

// Whether the compiler saw the headers as they are in `after`: each is older than the build, or is
// as it was before the build. The second also settles a file that is dated in the future.
bool held_still(const HeaderSnapshot& before, std::chrono::nanoseconds start,
                const HeaderSnapshot& after) {
  if (!after.complete) return false;
  for (const auto& [path, header] : after.headers) {
    if (header.stamp.surely_changed_before(start)) continue;
    const auto earlier = before.headers.find(path);
    if (earlier == before.headers.end() || earlier->second != header) return false;
  }
  return true;
}

CachedBuild build_and_record(const BuildJob& job, const fs::path& record_file) {
  HeaderSnapshot before;
  for (int attempt = 1;; ++attempt) {
    const std::chrono::nanoseconds start = file_clock_now();
    const BuildOutput output = run_build(job);
    if (!output.succeeded)
      return {.messages = output.messages,
              .machine_failure = output.machine_failure,
              .timed_out = output.timed_out};
    HeaderSnapshot after = snapshot_headers(job, output.files_read);
    const bool settled = held_still(before, start, after);
    if (!settled && attempt < max_build_attempts) {
      before = std::move(after);
      continue;
    }

    const std::string binary_hash = sha256(output.binary);
    const fs::path binary = binary_path(record_file, binary_hash);
    write_file(binary, output.binary);
    // With no record, a build whose headers never held still serves this caller alone.
    if (settled) {
      write_record(record_file, {.files_read = output.files_read,
                                 .fingerprint = after.fingerprint(),
                                 .binary_hash = binary_hash,
                                 .messages = output.messages});
    }
    return {.file = binary, .messages = output.messages};
  }
}

// Drops the older half of a full cache.
void prune(const fs::path& cache) {
  const std::vector<fs::path> files = list_folder(cache);
  if (files.size() <= max_cached_files) return;
  std::error_code already_gone;
  std::multimap<fs::file_time_type, fs::path> by_age;
  for (const auto& file : files) by_age.emplace(fs::last_write_time(file, already_gone), file);
  while (by_age.size() > max_cached_files / 2) {
    fs::remove(by_age.begin()->second, already_gone);
    by_age.erase(by_age.begin());
  }
}

}  // namespace

CachedBuild build_through_cache(const BuildJob& job, const Strings& setting, fs::path cache) {
  if (cache.empty()) cache = cache_folder() / "modules";
  const fs::path record_file = cache / (cache_key(job, setting) + ".json");
  if (const auto hit = look_up(job, record_file)) return *hit;
  CachedBuild built = build_and_record(job, record_file);
  prune(cache);
  return built;
}

}  // namespace gpulab
