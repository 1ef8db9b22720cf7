// What declaring a parameter, buffer or variant returns. Handles are cheap to copy: capture them by
// value.
#pragma once

#include <gpulab/abi.h>

#include <bit>
#include <deque>
#include <gpulab/case.hpp>
#include <map>
#include <memory>
#include <mutex>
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

struct BufferEntry {
  gpulab_buffer raw{};
  std::size_t index = 0;
  Texts texts;
  std::vector<Amount<std::int64_t>> shape;
  std::function<void(const Case&, std::uint64_t seed, std::size_t begin, std::size_t end, void* to)>
      fill;
  std::function<void(const Case&, std::size_t begin, std::size_t end, void* expected,
                     double* allowed)>
      reference;
};

struct VariantEntry {
  gpulab_variant raw{};
  Texts texts, knobs, libraries;
};

template <class T>
constexpr std::uint32_t element_code() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                "a buffer holds integers, floats or doubles");
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? GPULAB_F32 : GPULAB_F64;
  return 2 * static_cast<std::uint32_t>(std::countr_zero(sizeof(T))) +
         (std::is_unsigned_v<T> ? 1 : 0);
}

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

template <class T>
class Buffer {
 public:
  // References are worked out in more precision than the output has.
  using Expected = std::conditional_t<std::is_floating_point_v<T>, double, std::int64_t>;

  explicit Buffer(detail::BufferEntry& entry) : entry_(&entry) {}

  Buffer uniform(double low, double high) const {
    return fill([=](const Case&, Random& random, std::size_t) {
      if constexpr (std::is_floating_point_v<T>) {
        return random.uniform(low, high);
      } else {
        return random.integer(static_cast<std::int64_t>(low), static_cast<std::int64_t>(high));
      }
    });
  }
  // element(case, random, index) gives one element.
  template <class F>
  Buffer fill(F element) const {
    entry_->raw.fill = GPULAB_ANY_PART;
    entry_->fill = [=](const Case& c, std::uint64_t seed, std::size_t begin, std::size_t end,
                       void* to) {
      for (std::size_t i = begin; i < end; ++i) {
        Random random(seed, i);
        static_cast<T*>(to)[i - begin] = static_cast<T>(element(c, random, i));
      }
    };
    return *this;
  }
  // For elements that depend on each other, or come from a file.
  Buffer fill_whole(const std::function<void(const Case&, Random&, std::span<T>)>& all) const {
    entry_->raw.fill = GPULAB_ONLY_WHOLE;
    entry_->fill = [=](const Case& c, std::uint64_t seed, std::size_t, std::size_t end, void* to) {
      Random random(seed, 0);
      all(c, random, {static_cast<T*>(to), end});
    };
    return *this;
  }

  // element(case, index) gives the exact value, or a Near.
  template <class F>
  Buffer expect(F element) const {
    return expect_part([=](const Case& c, std::size_t begin, std::span<Expected> expected,
                           std::span<double> allowed) {
      for (std::size_t i = 0; i < expected.size(); ++i) {
        const auto right = element(c, begin + i);
        if constexpr (std::is_same_v<decltype(right), const Near>) {
          expected[i] = static_cast<Expected>(right.value);
          allowed[i] = right.allowed;
        } else {
          expected[i] = static_cast<Expected>(static_cast<T>(right));
        }
      }
    });
  }
  // For a reference that is faster on many elements at once. Both spans come zeroed.
  Buffer expect_part(const std::function<void(const Case&, std::size_t begin, std::span<Expected>,
                                              std::span<double>)>& part) const {
    entry_->raw.reference = GPULAB_ANY_PART;
    entry_->reference = [=](const Case& c, std::size_t begin, std::size_t end, void* expected,
                            double* allowed) {
      part(c, begin, {static_cast<Expected*>(expected), end - begin}, {allowed, end - begin});
    };
    return *this;
  }
  // For a reference that cannot start in the middle, such as a histogram or a scan.
  Buffer expect_whole(
      const std::function<void(const Case&, std::span<Expected>, std::span<double>)>& all) const {
    expect_part([=](const Case& c, std::size_t, auto expected, auto allowed) {
      all(c, expected, allowed);
    });
    entry_->raw.reference = GPULAB_ONLY_WHOLE;
    return *this;
  }

  std::span<const T> in(const Case& c) const { return view(c.raw().before, c); }
  std::span<const T> view(void* const* buffers, const Case& c) const {
    const gpulab_shape& shape = c.raw().shapes[entry_->index];
    std::size_t count = 1;
    for (std::size_t axis = 0; axis < shape.rank; ++axis) count *= shape.extent[axis];
    return {static_cast<const T*>(buffers[entry_->index]), count};
  }

 private:
  detail::BufferEntry* entry_;
};

class Variant {
 public:
  explicit Variant(detail::VariantEntry& entry) : entry_(&entry) {}

  Variant pinned_buffers() const { return with(entry_->raw.memory, GPULAB_PINNED); }
  Variant device_buffers() const { return with(entry_->raw.memory, GPULAB_DEVICE); }
  Variant many_gpus() const { return with(entry_->raw.many_gpus, 1); }
  Variant needs_capability(int major, int minor) const {
    return with(entry_->raw.capability, 10 * major + minor);
  }
  // By default the source is the variant's name with .cu or .cpp.
  Variant source(std::string file) const {
    return with(entry_->raw.source, entry_->texts.add(std::move(file)));
  }
  // GCC cannot compile one file for both OpenACC offloading and OpenMP, so the threads get a file
  // of their own.
  Variant openmp_source(std::string file) const {
    return with(entry_->raw.openmp_source, entry_->texts.add(std::move(file)));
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
