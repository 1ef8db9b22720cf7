// The header that a lab's plugin includes. GPULAB_LAB(name, lab) { ... } declares the lab; gpulab
// does the rest.
#pragma once

#include <gpulab/abi.h>

#include <algorithm>
#include <cmath>
#include <gpulab/case.hpp>
#include <gpulab/handles.hpp>
#include <optional>
#include <stdexcept>

namespace gpulab {
inline namespace sdk {

// NOLINTNEXTLINE(performance-enum-size): the values of the C interface
enum class Backend : std::uint32_t {
  serial = GPULAB_SERIAL,
  openmp = GPULAB_OPENMP,
  cuda = GPULAB_CUDA,
  openacc = GPULAB_OPENACC
};

using Shape = std::vector<Amount<std::int64_t>>;

class Lab {
 public:
  Lab(const char* name, void (*declare)(Lab&)) {
    raw_.name = raw_.title = name;
    declare(*this);
    publish();
  }

  void title(std::string text) { raw_.title = texts_.add(std::move(text)); }
  // The function that every variant defines. Each argument is named after a parameter or a buffer.
  void function(std::string signature) { raw_.signature = texts_.add(std::move(signature)); }

  // An integer is at least 1 unless its range says otherwise.
  Integer integer(std::string name, std::int64_t fallback, std::string help) {
    auto& entry = add_parameter(GPULAB_INTEGER, std::move(name), std::move(help));
    entry.raw.fallback = {fallback, static_cast<double>(fallback), nullptr};
    return Integer(entry).range(static_cast<double>(std::min<std::int64_t>(1, fallback)), 1e15);
  }
  // One whose default is another's value.
  Integer integer(std::string name, const Integer& follows, std::string help) {
    const Integer handle = integer(std::move(name), 1, std::move(help));
    parameters_.back().raw.follows = follows.name();
    return handle;
  }
  Real real(std::string name, double fallback, std::string help) {
    auto& entry = add_parameter(GPULAB_REAL, std::move(name), std::move(help));
    entry.raw.fallback.real = fallback;
    return Real(entry).range(-1e30, 1e30);
  }
  // The first choice is the default.
  Text choice(std::string name, const std::vector<std::string>& choices, std::string help) {
    auto& entry = add_parameter(GPULAB_CHOICE, std::move(name), std::move(help));
    for (const auto& choice : choices) entry.choices.add(choice);
    entry.raw.fallback.text = entry.choices.list()[0];
    return Text(entry);
  }
  // A data file, and read(path), which may throw. The default file is in the lab's folder.
  template <class F>
  auto file(std::string name, std::string fallback, std::string help, F read) {
    auto& entry = add_parameter(GPULAB_FILE, std::move(name), std::move(help));
    entry.raw.fallback.text = entry.texts.add(std::move(fallback));
    return Data<std::invoke_result_t<F, const std::string&>>(Text(entry), read);
  }
  // A setting that some variants read with gpulab_param. It must not change the answer.
  Integer knob(std::string name, std::int64_t fallback, std::string help) {
    const Integer handle = integer(std::move(name), fallback, std::move(help));
    parameters_.back().raw.use = GPULAB_KNOB;
    return handle;
  }
  // A value that follows from the others, for shapes and for the function's arguments.
  Integer derived(std::string name, const Amount<std::int64_t>& value) {
    const Integer handle = integer(std::move(name), 0, "");
    parameters_.back().raw.use = GPULAB_DERIVED;
    parameters_.back().derive = [value](const Case& c) { return c[value]; };
    return handle;
  }
  // Refuses parameters that do not go together.
  void require(std::function<bool(const Case&)> holds, std::string message) {
    rules_.emplace_back(std::move(holds), std::move(message));
  }

  template <class T>
  Buffer<T> input(std::string name, Shape shape) {
    return add_buffer<T>(GPULAB_IN, std::move(name), std::move(shape));
  }
  template <class T>
  Buffer<T> output(std::string name, Shape shape) {
    return add_buffer<T>(GPULAB_OUT, std::move(name), std::move(shape));
  }
  template <class T>
  Buffer<T> zeroed_output(std::string name, Shape shape) {
    return add_buffer<T>(GPULAB_ZEROED_OUT, std::move(name), std::move(shape));
  }
  template <class T>
  Buffer<T> in_out(std::string name, Shape shape) {
    return add_buffer<T>(GPULAB_IN_OUT, std::move(name), std::move(shape));
  }
  template <class T>
  Buffer<T> scratch(std::string name, Shape shape) {
    return add_buffer<T>(GPULAB_SCRATCH, std::move(name), std::move(shape));
  }

  // For outputs with no single right value per element. Returns what is wrong, or "".
  void judge(std::function<std::string(const Case&)> verdict) { judge_ = std::move(verdict); }

  // The work in one call. Bytes default to reading each input and writing each output once.
  void flops(const Amount<double>& count) { flops_ = count; }
  void bytes(const Amount<double>& count) { bytes_ = count; }
  void units(std::string name, const Amount<double>& count) {
    raw_.unit = texts_.add(std::move(name));
    units_ = count;
  }

  // The first variant is the default baseline.
  Variant variant(std::string name, Backend backend, std::string help) {
    auto& entry = variants_.emplace_back();
    entry.raw.size = sizeof entry.raw;
    entry.raw.backend = static_cast<std::uint32_t>(backend);
    entry.raw.name = entry.texts.add(std::move(name));
    entry.raw.help = entry.texts.add(std::move(help));
    return Variant(entry);
  }

  const gpulab_lab* raw() const { return &raw_; }

  // No exception may cross the C interface: it becomes the returned message.
  template <class F>
  static const char* guarded(F body) noexcept {
    thread_local std::string message;
    try {
      body();
      return nullptr;
    } catch (const std::exception& error) {
      message = error.what();
    } catch (...) {
      message = "the lab threw something that is no std::exception";
    }
    return message.c_str();
  }

 private:
  detail::ParameterEntry& add_parameter(std::uint32_t type, std::string name, std::string help) {
    auto& entry = parameters_.emplace_back();
    entry.index = parameters_.size() - 1;
    entry.raw.size = sizeof entry.raw;
    entry.raw.type = type;
    entry.raw.name = entry.texts.add(std::move(name));
    entry.raw.help = entry.texts.add(std::move(help));
    return entry;
  }

  template <class T>
  Buffer<T> add_buffer(std::uint32_t role, std::string name, Shape shape) {
    if (shape.size() > GPULAB_MAX_RANK)
      throw std::invalid_argument("buffer " + name + " has more than 4 dimensions");
    auto& entry = buffers_.emplace_back();
    entry.index = buffers_.size() - 1;
    entry.raw = {sizeof entry.raw,  detail::element_code<T>(), role,
                 GPULAB_NOT_AT_ALL, GPULAB_NOT_AT_ALL,         entry.texts.add(std::move(name))};
    entry.shape = std::move(shape);
    return Buffer<T>(entry);
  }

  void prepare(gpulab_case& raw) const {
    const Case c(raw);
    for (const auto& parameter : parameters_) {
      if (!parameter.derive) continue;
      const std::int64_t value = parameter.derive(c);
      raw.values[parameter.index] = {value, static_cast<double>(value), nullptr};
    }
    for (const auto& [holds, message] : rules_) {
      if (!holds(c)) throw std::invalid_argument(message);
    }
    for (const auto& buffer : buffers_) {
      gpulab_shape& shape = raw.shapes[buffer.index];
      shape.rank = buffer.shape.size();
      for (std::size_t axis = 0; axis < shape.rank; ++axis)
        shape.extent[axis] = static_cast<std::uint64_t>(c[buffer.shape[axis]]);
    }
    raw.flops = c[flops_];
    raw.bytes = c[bytes_];
    raw.units = c[units_];
  }

  template <class Entry, class Raw>
  static const Raw* const* list_of(const std::deque<Entry>& entries,
                                   std::vector<const Raw*>& list) {
    for (const auto& entry : entries) list.push_back(&entry.raw);
    list.push_back(nullptr);
    return list.data();
  }

  static const Lab& of(const void* self) { return *static_cast<const Lab*>(self); }

  void publish() {
    for (auto& parameter : parameters_) parameter.raw.choices = parameter.choices.list();
    for (auto& variant : variants_) {
      variant.raw.knobs = variant.knobs.list();
      variant.raw.libraries = variant.libraries.list();
    }
    raw_.size = sizeof raw_;
    raw_.self = this;
    raw_.parameters = list_of(parameters_, parameter_list_);
    raw_.buffers = list_of(buffers_, buffer_list_);
    raw_.variants = list_of(variants_, variant_list_);
    raw_.prepare = [](const void* self, gpulab_case* c) {
      return guarded([&] { of(self).prepare(*c); });
    };
    raw_.fill = [](const void* self, const gpulab_case* c, std::uint32_t buffer, std::uint64_t seed,
                   std::uint64_t begin, std::uint64_t end, void* to) {
      return guarded([&] { of(self).buffers_[buffer].fill(Case(*c), seed, begin, end, to); });
    };
    raw_.reference = [](const void* self, const gpulab_case* c, std::uint32_t buffer,
                        std::uint64_t begin, std::uint64_t end, void* expected, double* allowed) {
      return guarded(
          [&] { of(self).buffers_[buffer].reference(Case(*c), begin, end, expected, allowed); });
    };
    if (!judge_) return;
    raw_.judge = [](const void* self, const gpulab_case* c) {
      return guarded([&] {
        if (const std::string fault = of(self).judge_(Case(*c)); !fault.empty())
          throw std::runtime_error(fault);
      });
    };
  }

  gpulab_lab raw_{};
  detail::Texts texts_;
  std::deque<detail::ParameterEntry> parameters_;
  std::deque<detail::BufferEntry> buffers_;
  std::deque<detail::VariantEntry> variants_;
  std::vector<const gpulab_parameter*> parameter_list_;
  std::vector<const gpulab_buffer*> buffer_list_;
  std::vector<const gpulab_variant*> variant_list_;
  std::vector<std::pair<std::function<bool(const Case&)>, std::string>> rules_;
  std::function<std::string(const Case&)> judge_;
  Amount<double> flops_ = 0, bytes_ = 0, units_ = 0;
};

}  // namespace sdk
}  // namespace gpulab

// NOLINTBEGIN(bugprone-macro-parentheses): `lab` names an argument
#define GPULAB_LAB(name, lab)                                                                   \
  static void gpulab_declare(gpulab::Lab& lab);                                                 \
  static const char* gpulab_describe(const gpulab_lab** described) {                            \
    return gpulab::Lab::guarded([&] {                                                           \
      static const gpulab::Lab declared(#name, gpulab_declare);                                 \
      *described = declared.raw();                                                              \
    });                                                                                         \
  }                                                                                             \
  extern "C" __attribute__((visibility("default"))) const gpulab_plugin_entry gpulab_plugin = { \
      GPULAB_ABI_VERSION, sizeof(gpulab_plugin_entry), gpulab_describe};                        \
  static void gpulab_declare(gpulab::Lab& lab)
// NOLINTEND(bugprone-macro-parentheses)
