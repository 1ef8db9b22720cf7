#include "emulator/image.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>

#include <boost/core/demangle.hpp>
#include <span>

#include "base/files.hpp"
#include "base/text.hpp"

extern "C" void* __tls_get_addr(const std::size_t* module_and_offset);

namespace gpulab::emulator {
namespace {

// "tiled(float*)::tile_a" is tile_a to its author.
std::string source_name(const char* mangled) {
  const std::string whole =
      std::string_view(mangled).starts_with("_Z") ? boost::core::demangle(mangled) : mangled;
  const std::size_t colon = whole.rfind(':');
  const std::string name = whole.substr(colon == std::string::npos ? 0 : colon + 1);
  return name.substr(0, name.find('.'));
}

template <class T>
std::span<const T> table_in(const std::string& file, std::size_t offset, std::size_t count) {
  return {reinterpret_cast<const T*>(&file.at(offset)),
          std::min(count, (file.size() - offset) / sizeof(T))};
}

}  // namespace

// Local symbols are not loaded with a module, so they are read from its file.
void Image::read(void* module) {
  link_map* loaded = nullptr;
  dlinfo(module, RTLD_DI_LINKMAP, static_cast<void*>(&loaded));
  dlinfo(module, RTLD_DI_TLS_MODID, &thread_module_);
  base_ = loaded->l_addr;
  openmp_thread_ = reinterpret_cast<int (*)()>(dlsym(module, "omp_get_thread_num"));
  const std::string file = read_file(loaded->l_name);
  const Elf64_Ehdr& header = table_in<Elf64_Ehdr>(file, 0, 1)[0];
  for (const auto& segment : table_in<Elf64_Phdr>(file, header.e_phoff, header.e_phnum)) {
    const Address start = base_ + segment.p_vaddr;
    if (segment.p_type == PT_LOAD) end_ = start + segment.p_memsz;
    if ((segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0) ||
        segment.p_type == PT_GNU_RELRO)
      read_only_.emplace_back(start, start + segment.p_memsz);
  }
  const auto sections = table_in<Elf64_Shdr>(file, header.e_shoff, header.e_shnum);
  const auto text_in = [&](std::size_t section, std::size_t offset) {
    return &file.at(sections[section].sh_offset + offset);
  };
  for (const auto& table : sections) {
    if (table.sh_type != SHT_SYMTAB) continue;
    for (const auto& symbol :
         table_in<Elf64_Sym>(file, table.sh_offset, table.sh_size / sizeof(Elf64_Sym))) {
      if (symbol.st_size == 0 || symbol.st_shndx >= sections.size()) continue;
      const int type = ELF64_ST_TYPE(symbol.st_info);
      const Strings section =
          split(text_in(header.e_shstrndx, sections[symbol.st_shndx].sh_name), ".");
      std::string space = type == STT_TLS ? "shared" : type == STT_FUNC ? "code" : "host";
      if (section.size() == 3 && section[0] == "gpulab") space = section[1];
      symbols_.push_back({source_name(text_in(table.sh_link, symbol.st_name)), space,
                          symbol.st_value + (type == STT_TLS ? 0 : base_), symbol.st_size});
    }
  }
}

const Symbol* Image::symbol_at(Address address) const {
  const auto found = std::ranges::find_if(symbols_, [&](const Symbol& symbol) {
    return address - symbol.start < symbol.bytes &&
           (symbol.space == "code" || symbol.space == "host");
  });
  return found == symbols_.end() ? nullptr : &*found;
}

bool Image::is_read_only(Address address) const {
  return std::ranges::any_of(read_only_, [&](const auto& range) {
    return address >= range.first && address < range.second;
  });
}

Address Image::thread_variables() const {
  const std::array<std::size_t, 2> first{thread_module_, 0};
  return thread_module_ == 0 ? 0 : address_of(__tls_get_addr(first.data()));
}

Frames Image::frames() const {
  std::array<void*, 24> stack{};
  Frames frames;
  for (const void* address :
       std::span(stack).first(static_cast<std::size_t>(backtrace(stack.data(), stack.size())))) {
    if (address_of(address) > base_ && address_of(address) < end_)
      frames.push_back(site_of(address));
  }
  return frames;
}

Image& image() {
  static Image module;
  return module;
}

}  // namespace gpulab::emulator
