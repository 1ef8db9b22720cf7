#include "emulator/machine/image.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <gelf.h>
#include <link.h>

#include <boost/core/demangle.hpp>
#include <memory>
#include <span>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "emulator/listing/instruction.hpp"

extern "C" void* __tls_get_addr(const std::size_t* module_and_offset);

namespace gpulab::emulator {
namespace {

// The rewriter gives each of a GPU's variables a section that names its space.
evidence::Space space_of_section(std::string_view section) {
  if (section.starts_with(".gpulab.device.")) return evidence::Space::device;
  if (section.starts_with(".gpulab.constant.")) return evidence::Space::constant;
  if (section.starts_with(".gpulab.managed.")) return evidence::Space::managed;
  return evidence::Space::pageable;
}

std::string_view section_name(Elf* elf, std::size_t index) {
  std::size_t names = 0;
  GElf_Shdr header;
  if (elf_getshdrstrndx(elf, &names) != 0 || !gelf_getshdr(elf_getscn(elf, index), &header))
    return "";
  return elf_strptr(elf, names, header.sh_name);
}

Span section_named(Elf* elf, std::string_view name, Address base) {
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section; section = elf_nextscn(elf, section)) {
    GElf_Shdr header;
    if (section_name(elf, elf_ndxscn(section)) == name && gelf_getshdr(section, &header))
      return {base + header.sh_addr, header.sh_size};
  }
  return {};
}

std::vector<Symbol> symbols_in(Elf* elf, Address base) {
  std::vector<Symbol> symbols;
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section; section = elf_nextscn(elf, section)) {
    GElf_Shdr table;
    if (!gelf_getshdr(section, &table) || table.sh_type != SHT_SYMTAB) continue;
    GElf_Sym entry;
    for (int index = 0; gelf_getsym(elf_getdata(section, nullptr), index, &entry); ++index) {
      if (entry.st_size == 0) continue;
      const bool is_shared = GELF_ST_TYPE(entry.st_info) == STT_TLS;
      symbols.push_back({.linker_name = elf_strptr(elf, table.sh_link, entry.st_name),
                         .is_code = GELF_ST_TYPE(entry.st_info) == STT_FUNC,
                         .space = is_shared ? evidence::Space::shared
                                            : space_of_section(section_name(elf, entry.st_shndx)),
                         .span = {entry.st_value + (is_shared ? 0 : base), entry.st_size}});
    }
  }
  return symbols;
}

}  // namespace

// "tiled(float*)::tile_a" is tile_a to its author.
std::string Symbol::name() const {
  const std::string whole =
      linker_name.starts_with("_Z") ? boost::core::demangle(linker_name.c_str()) : linker_name;
  const std::size_t colon = whole.rfind(':');
  const std::string last = whole.substr(colon == std::string::npos ? 0 : colon + 1);
  return last.substr(0, last.find('.'));
}

bool Symbol::is_destructor() const {
  return mentions(boost::core::demangle(linker_name.c_str()), "::~");
}

// Local symbols are not loaded with a module, so they are read from its file.
void Image::read(void* module) {
  *this = {};
  link_map* loaded = nullptr;
  dlinfo(module, RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  dlinfo(module, RTLD_DI_TLS_MODID, &thread_module_);
  loaded_.start = loaded->l_addr;
  elf_version(EV_CURRENT);
  const bool is_the_program = *loaded->l_name == '\0';
  const Descriptor file(
      open(is_the_program ? "/proc/self/exe" : loaded->l_name, O_RDONLY | O_CLOEXEC));
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ_MMAP, nullptr),
                                                elf_end);
  if (!elf) throw Error("the module cannot be read: {}", elf_errmsg(-1));
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(elf.get(), index, &segment); ++index) {
    const bool is_loaded = segment.p_type == PT_LOAD;
    if (is_loaded) loaded_.bytes = segment.p_vaddr + segment.p_memsz;
    if ((is_loaded && (segment.p_flags & PF_W) == 0) || segment.p_type == PT_GNU_RELRO)
      read_only_.push_back({loaded_.start + segment.p_vaddr, segment.p_memsz});
  }
  instructions_ = section_named(elf.get(), instruction_section, loaded_.start);
  symbols_ = symbols_in(elf.get(), loaded_.start);
  const auto dynamic = std::ranges::find(symbols_, "gpulab_dynamic_shared", &Symbol::linker_name);
  if (dynamic != symbols_.end()) {
    dynamic_shared_offset_ = dynamic->span.start;
    symbols_.erase(dynamic);
  }
  for (std::size_t s = 0; s < symbols_.size(); ++s) {
    if (symbols_[s].space == evidence::Space::pageable)
      symbols_by_start_.try_emplace(symbols_[s].span.start, s);
  }
}

void Image::read_module_at(const void* code) {
  Dl_info info{};
  dladdr(code, &info);
  read(dlopen(info.dli_fname, RTLD_NOW | RTLD_NOLOAD));
}

const Symbol* Image::symbol_at(Address address) const {
  const auto above = symbols_by_start_.upper_bound(address);
  if (above == symbols_by_start_.begin()) return nullptr;
  const Symbol& below = symbols_[std::prev(above)->second];
  return below.span.holds(address) ? &below : nullptr;
}

Address Image::unchecked_twin_of(Address function) const {
  const Symbol* checked = symbol_at(function);
  // Two files may each have a static kernel of one name.
  if (!checked || std::ranges::count(symbols_, checked->linker_name, &Symbol::linker_name) > 1)
    return 0;
  const std::string name = replace_all(checked->linker_name, "11run_checked", "13run_unchecked");
  const auto twin = std::ranges::find(symbols_, name, &Symbol::linker_name);
  return twin == symbols_.end() ? 0 : twin->span.start;
}

bool Image::is_read_only(Address address) const {
  return std::ranges::any_of(read_only_, [&](const Span& span) { return span.holds(address); });
}

Address Image::thread_variables() const {
  const std::array<std::size_t, 2> first{thread_module_, 0};
  return thread_module_ == 0 ? 0 : address_of(__tls_get_addr(first.data()));
}

Address Image::dynamic_shared() const {
  return dynamic_shared_offset_ ? thread_variables() + *dynamic_shared_offset_ : 0;
}

Frames Image::frames() const {
  std::array<void*, 24> stack{};
  const auto depth = static_cast<std::size_t>(backtrace(stack.data(), stack.size()));
  Frames frames;
  for (const void* address : std::span(stack).first(depth)) {
    if (loaded_.holds(address_of(address))) frames.push_back(site_of(address));
  }
  return frames;
}

}  // namespace gpulab::emulator
