// The header that a lab's plugin includes. GPULAB_LAB(name, lab) { ... } declares the lab; gpulab
// does the rest.
#pragma once

#include <gpulab/abi.h>

#include <algorithm>
#include <cmath>
#include <gpulab/buffer.hpp>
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

namespace detail {
// Null in a gpulab that has none.
inline const gpulab_services* services = nullptr;

inline std::size_t function_of(const gpulab_case& raw) {
  return raw.size > offsetof(gpulab_case, function) ? raw.function : 0;
}
}  // namespace detail

class Lab;

// What declaring a function returns. c[function] says whether it is the one that a case calls.
class LabFunction {
 public:
  LabFunction(Lab& lab, detail::FunctionEntry& entry) : lab_(&lab), entry_(&entry) {}

  // What it returns, as an output of one element.
  template <class T>
  Buffer<T> returns(const std::string& name) const;
  // Functions of the variant's that run before and after each call, off the clock.
  LabFunction set_up(std::string signature) const {
    entry_->raw.set_up = entry_->texts.add(std::move(signature));
    return *this;
  }
  LabFunction tear_down(std::string signature) const {
    entry_->raw.tear_down = entry_->texts.add(std::move(signature));
    return *this;
  }

  // For this function, each takes the place of the lab's.
  void judge(std::function<std::string(const Case&)> verdict) const {
    entry_->judge = std::move(verdict);
  }
  void flops(const Amount<double>& count) const { entry_->flops = count; }
  void bytes(const Amount<double>& count) const { entry_->bytes = count; }

  bool in(const Case& c) const { return detail::function_of(c.raw()) == entry_->index; }

 private:
  Lab* lab_;
  detail::FunctionEntry* entry_;
};

class Lab {
 public:
  Lab(const char* name, void (*declare)(Lab&)) {
    raw_.name = raw_.title = name;
    declare(*this);
    publish();
  }

  void title(std::string text) { raw_.title = texts_.add(std::move(text)); }
  // Its place in a term, by which labs are listed.
  void order(int place) { raw_.order = place; }
  // A function for variants to define. Each argument is named after a parameter or a buffer.
  LabFunction function(std::string signature) {
    auto& entry = functions_.emplace_back();
    entry.index = functions_.size() - 1;
    entry.raw.size = sizeof entry.raw;
    entry.raw.signature = entry.texts.add(std::move(signature));
    return {*this, entry};
  }
  // A file in the lab's folder `include`, with the types that its functions use. It goes before
  // every variant and every student's file.
  void header(std::string file) { headers_.add(std::move(file)); }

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
  friend class LabFunction;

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
    entry.raw.size = sizeof entry.raw;
    entry.raw.element = detail::element_code<T>();
    entry.raw.role = role;
    entry.raw.name = entry.texts.add(std::move(name));
    if constexpr (!detail::Number<T>) detail::describe_fields<T>(entry);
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
    const detail::FunctionEntry& function = functions_.at(detail::function_of(raw));
    raw.flops = c[function.flops.value_or(flops_)];
    raw.bytes = c[function.bytes.value_or(bytes_)];
    raw.units = c[units_];
  }

  std::string verdict_on(const gpulab_case& raw) const {
    const auto& own = functions_.at(detail::function_of(raw)).judge;
    if (own) return own(Case(raw));
    return judge_ ? judge_(Case(raw)) : "";
  }

  // gpulab 1.0 knows only `signature`, and would pass over these and give wrong verdicts.
  bool needs_more_than_a_signature() const {
    const auto is_plain_buffer = [](const detail::BufferEntry& buffer) {
      return !buffer.raw.length && buffer.raw.any_order == 0;
    };
    const auto is_one_file = [](const detail::VariantEntry& variant) {
      return !*variant.further_sources.list();
    };
    return functions_.size() != 1 || functions_[0].raw.set_up || functions_[0].raw.tear_down ||
           *headers_.list() || !std::ranges::all_of(buffers_, is_plain_buffer) ||
           !std::ranges::all_of(variants_, is_one_file);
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
      variant.raw.functions = variant.functions.list();
      variant.raw.further_sources = variant.further_sources.list();
    }
    for (auto& buffer : buffers_) buffer.raw.fields = list_of(buffer.fields, buffer.field_list);
    for (auto& function : functions_) function.raw.has_judge = function.judge || judge_ ? 1 : 0;
    raw_.signature = needs_more_than_a_signature() ? "this lab needs a newer gpulab"
                                                   : functions_[0].raw.signature;
    raw_.functions = list_of(functions_, function_list_);
    raw_.headers = headers_.list();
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
    if (std::ranges::none_of(functions_, [](const auto& f) { return f.raw.has_judge != 0; }))
      return;
    raw_.judge = [](const void* self, const gpulab_case* c) {
      return guarded([&] {
        if (const std::string fault = of(self).verdict_on(*c); !fault.empty())
          throw std::runtime_error(fault);
      });
    };
  }

  gpulab_lab raw_{};
  detail::Texts texts_, headers_;
  std::deque<detail::FunctionEntry> functions_;
  std::deque<detail::ParameterEntry> parameters_;
  std::deque<detail::BufferEntry> buffers_;
  std::deque<detail::VariantEntry> variants_;
  std::vector<const gpulab_function*> function_list_;
  std::vector<const gpulab_parameter*> parameter_list_;
  std::vector<const gpulab_buffer*> buffer_list_;
  std::vector<const gpulab_variant*> variant_list_;
  std::vector<std::pair<std::function<bool(const Case&)>, std::string>> rules_;
  std::function<std::string(const Case&)> judge_;
  Amount<double> flops_ = 0, bytes_ = 0, units_ = 0;
};

template <class T>
Buffer<T> LabFunction::returns(const std::string& name) const {
  if (entry_->raw.returned) throw std::invalid_argument("returns() is called twice, for " + name);
  entry_->raw.returned = entry_->texts.add(name);
  return lab_->add_buffer<T>(GPULAB_RETURNED, name, {});
}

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
      GPULAB_ABI_VERSION, sizeof(gpulab_plugin_entry), gpulab_describe,                         \
      [](const gpulab_services* offered) { gpulab::sdk::detail::services = offered; }};         \
  static void gpulab_declare(gpulab::Lab& lab)
// NOLINTEND(bugprone-macro-parentheses)
