#include <cupti.h>
#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <mutex>
#include <stdexcept>

#include "tracer.hpp"

namespace gpulab {
namespace {

constexpr std::size_t record_buffer_bytes = 1 << 20;
constexpr std::array traced_kinds = {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                                     CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2,
                                     CUPTI_ACTIVITY_KIND_MEMSET};

struct Record {
  Activity activity;
  std::uint64_t start, end;
};

std::mutex records_mutex;
std::vector<Record> records;

void require(CUptiResult result) {
  if (result == CUPTI_SUCCESS) return;
  const char* text = "an unknown error";
  cuptiGetResultString(result, &text);
  throw std::runtime_error(std::string("CUPTI cannot trace here: ") + text);
}

std::string readable(const char* name) {
  const char* mangled = name ? name : "";
  const std::unique_ptr<char, decltype(&std::free)> demangled(
      abi::__cxa_demangle(mangled, nullptr, nullptr, nullptr), std::free);
  std::string text = demangled ? demangled.get() : mangled;
  for (const std::string_view noise : {"void ", "(anonymous namespace)::"}) {
    if (text.starts_with(noise)) text.erase(0, noise.size());
  }
  return text.substr(0, std::min<std::size_t>(text.find_first_of("(<"), 80));
}

template <class Raw>
Activity& add(const Raw& raw, Activity::Kind kind) {
  Activity& activity = records.emplace_back(Record{{}, raw.start, raw.end}).activity;
  activity.kind = kind;
  activity.device = static_cast<int>(raw.deviceId);
  activity.stream = static_cast<int>(raw.streamId);
  if constexpr (requires { raw.bytes; }) activity.bytes = static_cast<double>(raw.bytes);
  return activity;
}

Activity::Kind direction_of(const CUpti_ActivityMemcpy& copy) {
  switch (copy.copyKind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA: return Activity::Kind::h2d;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH: return Activity::Kind::d2h;
    default: return Activity::Kind::d2d;
  }
}

// Each newer version of these records begins with the older one's fields.
void add_record(const CUpti_Activity* record) {
  if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
    const auto& raw = *reinterpret_cast<const CUpti_ActivityKernel4*>(record);
    Activity& kernel = add(raw, Activity::Kind::kernel);
    kernel.name = readable(raw.name);
    kernel.symbol = raw.name ? raw.name : "";
    kernel.grid = {raw.gridX, raw.gridY, raw.gridZ};
    kernel.block = {raw.blockX, raw.blockY, raw.blockZ};
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
    const auto& raw = *reinterpret_cast<const CUpti_ActivityMemcpy*>(record);
    Activity& copy = add(raw, direction_of(raw));
    copy.pageable = raw.srcKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
                    raw.dstKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
    add(*reinterpret_cast<const CUpti_ActivityMemcpyPtoP*>(record), Activity::Kind::d2d);
  } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
    add(*reinterpret_cast<const CUpti_ActivityMemset*>(record), Activity::Kind::memset);
  }
}

void CUPTIAPI give_buffer(std::uint8_t** buffer, std::size_t* size, std::size_t* max_records) {
  *buffer = new std::uint8_t[record_buffer_bytes];
  *size = record_buffer_bytes;
  *max_records = 0;
}

void CUPTIAPI take_buffer(CUcontext, std::uint32_t, std::uint8_t* buffer, std::size_t,
                          std::size_t used) {
  const std::lock_guard lock(records_mutex);
  for (CUpti_Activity* record = nullptr;
       cuptiActivityGetNextRecord(buffer, used, &record) == CUPTI_SUCCESS;)
    add_record(record);
  delete[] buffer;
}

class CuptiTracer : public Tracer {
 public:
  void start() override {
    require(cuptiActivityRegisterCallbacks(give_buffer, take_buffer));
    for (const auto kind : traced_kinds) require(cuptiActivityEnable(kind));
  }

  Timeline take() override {
    cuptiActivityFlushAll(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
    const std::lock_guard lock(records_mutex);
    std::erase_if(records, [](const Record& record) {
      return record.start == 0 || record.end < record.start;
    });
    std::ranges::sort(records, {}, &Record::start);
    Timeline timeline;
    for (auto& [activity, start, end] : records) {
      activity.start = static_cast<double>(start - records[0].start) / 1e9;
      activity.end = static_cast<double>(end - records[0].start) / 1e9;
      timeline.push_back(std::move(activity));
    }
    records.clear();
    return timeline;
  }

  void stop() override {
    for (const auto kind : traced_kinds) cuptiActivityDisable(kind);
  }
};

void write_trace() {
  std::ofstream file(std::getenv(trace_file_variable), std::ios::app);
  file.precision(15);
  for (const Activity& done : gpulab_tracer()->take()) {
    file << static_cast<int>(done.kind) << ' ' << done.device << ' ' << done.stream << ' '
         << done.start << ' ' << done.end << ' ' << done.bytes << ' ' << done.pageable;
    for (const auto& sides : {done.grid, done.block})
      file << ' ' << sides[0] << ' ' << sides[1] << ' ' << sides[2];
    file << ' ' << done.symbol << '\n';
  }
}

}  // namespace
}  // namespace gpulab

gpulab::Tracer* gpulab_tracer() {
  static gpulab::CuptiTracer tracer;
  return &tracer;
}

extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  try {
    gpulab_tracer()->start();
    return std::getenv(gpulab::trace_file_variable) && std::atexit(gpulab::write_trace) == 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 0;
  }
}
