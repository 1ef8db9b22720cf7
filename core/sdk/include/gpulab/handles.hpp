// What declaring a parameter or a variant returns. Handles are cheap to copy: capture them by
// value.
#pragma once

#include <gpulab/abi.h>

#include <deque>
#include <gpulab/case.hpp>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gpulab {
inline namespace sdk {
namespace detail {

// Owns strings, and lists them the way the C interface wants.
class Texts {
 public:
  Texts() = default;
  Texts(const Texts&) = delete;
  Texts& operator=(const Texts&) = delete;
  const char* add(std::string text) {
    pointers_.back() = owned_.emplace_back(std::move(text)).c_str();
    pointers_.push_back(nullptr);
    return owned_.back().c_str();
  }
  const char* const* list() const { return pointers_.data(); }

 private:
  std::deque<std::string> owned_;
  std::vector<const char*> pointers_{nullptr};
};

struct ParameterEntry {
  gpulab_parameter raw{};
  std::size_t index = 0;
  Texts texts, choices;
  std::function<std::int64_t(const Case&)> derive;
};

struct VariantEntry {
  gpulab_variant raw{};
  Texts texts, knobs, libraries, functions, further_sources;
};

struct FunctionEntry {
  gpulab_function raw{};
  std::size_t index = 0;
  Texts texts;
  std::function<std::string(const Case&)> judge;
  std::optional<Amount<double>> flops, bytes;
};

}  // namespace detail

template <class T>
class Parameter {
 public:
  explicit Parameter(detail::ParameterEntry& entry) : entry_(&entry) {}

  Parameter range(double low, double high) const {
    entry_->raw.low = low;
    entry_->raw.high = high;
    return *this;
  }
  Parameter multiple_of(std::int64_t factor) const {
    entry_->raw.multiple_of = factor;
    return *this;
  }
  // For a lab with no input buffer: gpulab moves this real by up to `distance` between calls.
  Parameter jitter(double distance) const {
    entry_->raw.jitter = distance;
    return *this;
  }

  const char* name() const { return entry_->raw.name; }
  T in(const Case& c) const {
    const gpulab_value& value = c.raw().values[entry_->index];
    if constexpr (std::is_integral_v<T>) {
      return value.integer;
    } else if constexpr (std::is_floating_point_v<T>) {
      return value.real;
    } else {
      return value.text;
    }
  }

 private:
  detail::ParameterEntry* entry_;
};

using Integer = Parameter<std::int64_t>;
using Real = Parameter<double>;
using Text = Parameter<std::string_view>;

// What a lab's reader made of a data file. Each file is read once.
template <class T>
class Data {
 public:
  Data(Text file, std::function<T(const std::string&)> read)
      : file_(file), read_(std::move(read)) {}
  const T& in(const Case& c) const {
    const std::lock_guard lock(cache_->mutex);
    auto found = cache_->by_path.find(c[file_]);
    if (found == cache_->by_path.end())
      found = cache_->by_path.emplace(c[file_], read_(std::string(c[file_]))).first;
    return found->second;
  }

 private:
  struct Cache {
    std::mutex mutex;
    std::map<std::string, T, std::less<>> by_path;
  };
  Text file_;
  std::function<T(const std::string&)> read_;
  std::shared_ptr<Cache> cache_ = std::make_shared<Cache>();
};

class Variant {
 public:
  explicit Variant(detail::VariantEntry& entry) : entry_(&entry) {}

  Variant pinned_buffers() const { return with(entry_->raw.memory, GPULAB_PINNED); }
  Variant device_buffers() const { return with(entry_->raw.memory, GPULAB_DEVICE); }
  Variant many_gpus() const { return with(entry_->raw.many_gpus, 1); }
  Variant needs_capability(int major, int minor) const {
    return with(entry_->raw.capability, 10 * major + minor).with(entry_->raw.only_capability, 0);
  }
  // For instructions that one generation alone has, such as those of sm_90a.
  Variant only_capability(int major, int minor) const {
    return needs_capability(major, minor).with(entry_->raw.only_capability, 1);
  }
  // It is held to their peak. For each multiply-add of the lab's flops() it does `products` there.
  Variant tensor_cores(int products = 1) const {
    if (products < 1) throw std::invalid_argument("tensor_cores() takes a count of 1 or more");
    return with(entry_->raw.tensor_products, products);
  }
  // The rung below, if that is not the last variant before it on the same processor.
  Variant builds_on(std::string variant) const {
    return with(entry_->raw.builds_on, entry_->texts.add(std::move(variant)));
  }
  // By default the source is the variant's name with .cu, .cpp or .c.
  Variant source(std::string file) const {
    return with(entry_->raw.source, entry_->texts.add(std::move(file)));
  }
  // GCC cannot compile one file for both OpenACC offloading and OpenMP, so the threads get a file
  // of their own.
  Variant openmp_source(std::string file) const {
    return with(entry_->raw.openmp_source, entry_->texts.add(std::move(file)));
  }
  // One more file, in the folder of the first.
  Variant further_source(std::string file) const {
    entry_->further_sources.add(std::move(file));
    return *this;
  }
  // Unless this is called, it defines all of the lab's functions.
  Variant defines(std::string function) const {
    entry_->functions.add(std::move(function));
    return *this;
  }
  Variant reads(const Integer& knob) const {
    entry_->knobs.add(knob.name());
    return *this;
  }
  // A pkg-config name, or what follows -l.
  Variant links(std::string library) const {
    entry_->libraries.add(std::move(library));
    return *this;
  }

 private:
  template <class Field, class Value>
  Variant with(Field& field, Value value) const {
    field = static_cast<Field>(value);
    return *this;
  }
  detail::VariantEntry* entry_;
};

}  // namespace sdk
}  // namespace gpulab
