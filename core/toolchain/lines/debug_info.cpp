// DWARF has a line table, from addresses to lines, and a tree of entries (DIEs) in which a function
// holds the calls that were inlined into it, each with its addresses and its call site.
//
// When --gc-sections drops a function, the linker keeps its DWARF and sets its address to 0. A long
// one, such as a student's main, then seems to overlap the code that is left. No real code is at 0,
// where the ELF header is, so both the tree and the table are read without what starts there.
#include "toolchain/lines/debug_info.hpp"

#include <dwarf.h>
#include <gelf.h>

#include <algorithm>
#include <array>
#include <span>
#include <stdexcept>
#include <string_view>

namespace gpulab {
namespace {

std::span<unsigned char> section_bytes(Elf* elf, std::string_view wanted) {
  std::size_t names = 0;
  if (elf_getshdrstrndx(elf, &names) != 0) return {};
  for (Elf_Scn* section = elf_nextscn(elf, nullptr); section; section = elf_nextscn(elf, section)) {
    GElf_Shdr header;
    if (!gelf_getshdr(section, &header)) continue;
    const char* name = elf_strptr(elf, names, header.sh_name);
    if (!name || name != wanted) continue;
    const Elf_Data* data = elf_getdata(section, nullptr);
    if (data && data->d_buf) return {static_cast<unsigned char*>(data->d_buf), data->d_size};
  }
  return {};
}

// libdw sorts the rows of all functions into one list, where those of a dropped function can no
// longer be told apart. So before it reads the table, they are moved far above any real code.
void move_dropped_rows_away(std::span<unsigned char> line_table) {
  // An extended opcode of 9 bytes, whose operand is a little-endian 0.
  constexpr std::array<unsigned char, 11> set_address_to_zero = {0, 9, DW_LNE_set_address};
  while (const auto found = std::ranges::search(line_table, set_address_to_zero)) {
    found.back() = 0x40;  // the address's highest byte
    line_table = {found.end(), line_table.end()};
  }
}

std::vector<Dwarf_Die> children_of(Dwarf_Die parent) {
  std::vector<Dwarf_Die> children;
  Dwarf_Die child;
  int status = dwarf_child(&parent, &child);
  while (status == 0) {
    children.push_back(child);
    status = dwarf_siblingof(&child, &child);
  }
  return children;
}

// 0 if the entry has no such attribute.
Dwarf_Word number_attribute(Dwarf_Die entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &value);
  return value;
}

// libdw puts the folder in which the compiler ran before the names of the files in it.
std::string as_compiler_printed(const char* file, Dwarf_Die unit) {
  std::string_view path = file ? file : "";
  Dwarf_Attribute attribute;
  if (const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute))) {
    const std::string prefix = std::string(folder) + '/';
    if (path.starts_with(prefix)) path.remove_prefix(prefix.size());
  }
  while (path.starts_with("./")) path.remove_prefix(2);
  return std::string(path);
}

CodeLocation line_table_location(Dwarf_Die unit, Dwarf_Addr address) {
  Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
  int line = 0;
  if (!row || dwarf_lineno(row, &line) != 0) return {};
  return {.file = as_compiler_printed(dwarf_linesrc(row, nullptr, nullptr), unit), .line = line};
}

CodeLocation call_site_of(Dwarf_Die inlined_call, Dwarf_Die unit) {
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
  const Dwarf_Word index = number_attribute(inlined_call, DW_AT_call_file);
  return {.file = as_compiler_printed(dwarf_filesrc(files, index, nullptr, nullptr), unit),
          .line = static_cast<int>(number_attribute(inlined_call, DW_AT_call_line))};
}

// Adds the inlined calls within `scope` that hold the address, innermost first.
void add_call_sites(Dwarf_Die scope, Dwarf_Die unit, Dwarf_Addr address,
                    std::vector<CodeLocation>& locations) {
  for (Dwarf_Die child : children_of(scope)) {
    const int tag = dwarf_tag(&child);
    if (tag == DW_TAG_subprogram || dwarf_haspc(&child, address) != 1) continue;
    add_call_sites(child, unit, address, locations);
    if (tag == DW_TAG_inlined_subroutine) locations.push_back(call_site_of(child, unit));
    return;
  }
}

}  // namespace

DebugInfo::DebugInfo(const char* path) : file_(std::fopen(path, "rb")) {
  if (!file_) throw std::runtime_error(std::string("cannot read ") + path);
  elf_version(EV_CURRENT);
  // Read and not mapped, so that the copy of the line table can be changed.
  elf_.reset(elf_begin(fileno(file_.get()), ELF_C_READ, nullptr));
  if (!elf_) throw std::runtime_error(elf_errmsg(-1));
  dwarf_.reset(dwarf_begin_elf(elf_.get(), DWARF_C_READ, nullptr));
  if (!dwarf_) throw std::runtime_error(dwarf_errmsg(-1));
  move_dropped_rows_away(section_bytes(elf_.get(), ".debug_line"));

  Dwarf_CU* unit = nullptr;
  Dwarf_Die root;
  while (dwarf_get_units(dwarf_.get(), unit, &unit, nullptr, nullptr, &root, nullptr) == 0)
    index_functions(root);
}

// A function can be anywhere in the tree: in a namespace, in a class, or, like a lambda or the body
// of an OpenMP region, in another function whose addresses do not hold it.
void DebugInfo::index_functions(Dwarf_Die parent) {
  for (Dwarf_Die child : children_of(parent)) {
    index_functions(child);
    if (dwarf_tag(&child) != DW_TAG_subprogram) continue;
    Dwarf_Addr base = 0, begin = 0, end = 0;
    std::ptrdiff_t next = dwarf_ranges(&child, 0, &base, &begin, &end);
    while (next > 0) {
      const bool was_dropped = begin == 0;
      if (!was_dropped) ranges_.push_back({.begin = begin, .end = end, .function = child});
      next = dwarf_ranges(&child, next, &base, &begin, &end);
    }
  }
}

std::vector<CodeLocation> DebugInfo::locations_of(Dwarf_Addr address) const {
  const auto range = std::ranges::find_if(ranges_, [&](const FunctionRange& candidate) {
    return candidate.begin <= address && address < candidate.end;
  });
  if (range == ranges_.end()) return {};
  Dwarf_Die function = range->function;
  Dwarf_Die unit;
  if (!dwarf_diecu(&function, &unit, nullptr, nullptr)) return {};

  std::vector<CodeLocation> locations = {line_table_location(unit, address)};
  add_call_sites(function, unit, address, locations);
  std::erase_if(locations, [](const CodeLocation& location) { return location.line <= 0; });
  return locations;
}

}  // namespace gpulab
