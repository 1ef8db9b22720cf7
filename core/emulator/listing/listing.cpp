#include "emulator/listing/listing.hpp"

#include <cstring>
#include <set>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "emulator/listing/block_order.hpp"
#include "emulator/listing/translate.hpp"

namespace gpulab {
namespace {

using emulator::Opcode;

struct ListingLine {
  std::string_view text;
  std::string_view meaning = {};  // the comment above it, if it is an instruction

  std::string_view label() const {
    return text.ends_with(':') && text[0] != '\t' ? text.substr(0, text.size() - 1) : "";
  }
  std::string_view target() const {
    const std::size_t start = text.starts_with("\tj") ? text.find(".L") : std::string_view::npos;
    return start == std::string_view::npos ? ""
                                           : text.substr(start, text.find('\t', start) - start);
  }
  bool goes_on() const { return !text.starts_with("\tjmp") && !text.starts_with("\tret"); }
  bool is_call() const { return meaning.starts_with("#(call_insn"); }
};

using ListingLines = std::span<const ListingLine>;

std::vector<ListingLine> split_listing(std::string_view listing) {
  std::vector<ListingLine> lines;
  std::string_view comment;
  while (!listing.empty()) {
    const std::string_view text = listing.substr(0, listing.find('\n'));
    listing.remove_prefix(std::min(text.size() + 1, listing.size()));
    if (text.starts_with("#(")) {
      comment = text;
    } else if (text.starts_with('#')) {
      if (!comment.empty()) comment = {comment.begin(), text.end()};
    } else {
      const bool is_instruction = text.starts_with('\t') && !text.starts_with("\t.");
      lines.push_back({text, is_instruction ? std::exchange(comment, {}) : ""});
    }
  }
  return lines;
}

std::optional<KnownCall> call_at(const ListingLine& line) {
  return line.is_call() ? known_call(parse_rtl(line.meaning)) : std::nullopt;
}

// Where control may go from each basic block, by the jumps of the listing.
Successors successors_of(const std::vector<BasicBlock>& blocks, ListingLines lines) {
  std::map<std::string_view, std::size_t> labels;
  for (std::size_t l = 0; l < lines.size(); ++l) labels[lines[l].label()] = l;
  labels.erase("");
  std::map<std::size_t, std::size_t> starts;
  for (std::size_t b = 0; b < blocks.size(); ++b) starts[blocks[b][0].line] = b;

  Successors successors(blocks.size());
  for (const auto& [start, block] : starts) {
    std::set<std::size_t> seen;
    for (std::vector<std::size_t> waiting = {start + 1}; !waiting.empty();) {
      const std::size_t l = waiting.back();
      waiting.pop_back();
      if (l >= lines.size() || !seen.insert(l).second) continue;
      if (const auto next = starts.find(l); next != starts.end()) {
        successors[block].push_back(next->second);
        continue;
      }
      if (const auto to = labels.find(lines[l].target()); to != labels.end())
        waiting.push_back(to->second);
      if (lines[l].goes_on()) waiting.push_back(l + 1);
    }
  }
  return successors;
}

// nvcc unrolls a loop that has no branch and a constant stride, and a short one most of all. It
// then counts and tests only once in a while.
void unroll(BasicBlock& loop) {
  constexpr std::ptrdiff_t short_loop = 8;
  if (std::ranges::none_of(loop, &Translated::counts)) return;
  for (Translated& step : loop) {
    Opcode& opcode = step.instruction.opcode;
    if (opcode == Opcode::branch || (opcode == Opcode::integer && step.may_run_loop))
      opcode = Opcode::loop_step;
  }
  const auto length = std::ranges::count_if(
      loop, [](const Translated& step) { return step.instruction.opcode > Opcode::loop_step; });
  const auto count = [&](Opcode opcode) {
    return std::ranges::count_if(
        loop, [&](const Translated& step) { return step.instruction.opcode == opcode; });
  };
  const auto loads = count(Opcode::load);
  loop[0].instruction.unrolled = loads >= 4 && count(Opcode::store) > 0 ? 2 : 4;
  if (length <= short_loop) loop[0].instruction.unrolled = loads <= 1 ? 16 : 8;
}

class Annotator {
 public:
  explicit Annotator(std::string_view listing) : lines_(split_listing(listing)) {
    for (const ListingLine& line : lines_) {
      if (const auto call = call_at(line)) intrinsics_.insert(call->symbol);
    }
  }

  std::string run() {
    std::string_view symbol;
    for (auto line = lines_.begin(); line != lines_.end(); ++line) {
      if (!line->label().empty() && line->text[0] != '.') symbol = line->label();
      if (line->text == "\t.cfi_startproc") {
        const auto end =
            std::ranges::find(line, lines_.end(), "\t.cfi_endproc", &ListingLine::text);
        add_function(symbol, {line, end});
        line = std::prev(end);
      } else {
        add_line(line->text);
      }
    }
    return output_;
  }

 private:
  void add_line(std::string_view text) { output_.append(text).push_back('\n'); }
  std::string label_after(const ListingLine& line) const {
    return fmt::format(".Lgpulab{}", &line - lines_.data());
  }

  void add_function(std::string_view symbol, ListingLines lines) {
    // To a GPU its call is one instruction, so what it does inside is not counted.
    const bool is_intrinsic = intrinsics_.contains(symbol);
    Translator translator;
    for (std::size_t l = 0; l < lines.size(); ++l) {
      const ListingLine& line = lines[l];
      if (const auto call = call_at(line); !call || !call->hook) {
        add_line(line.text);
      } else if (!is_intrinsic) {
        add_line(fmt::format("\tcall\t*{}@GOTPCREL(%rip)", call->hook));
      }
      if (line.meaning.empty() || is_intrinsic) continue;
      translator.add(parse_rtl(line.meaning), l);
      add_line(label_after(line) + ':');
    }
    add_table(symbol, translator.blocks(), lines);
  }

  void add_table(std::string_view symbol, std::vector<BasicBlock>& blocks, ListingLines lines) {
    // With these flags the linker keeps or drops it with its function.
    add_line(fmt::format("\t.pushsection {},\"ao?\",@progbits,{}\n\t.balign 4",
                         emulator::instruction_section, symbol));
    const Successors successors = successors_of(blocks, lines);
    for (const auto& [number, rest_of_loop] : order_blocks(successors)) {
      BasicBlock& block = blocks[number];
      block[0].instruction.rest_of_loop = static_cast<std::uint32_t>(rest_of_loop);
      if (has(successors[number], number)) unroll(block);
      for (const Translated& step : block) {
        std::array<std::uint32_t, sizeof step.instruction / 4> words{};
        std::memcpy(words.data(), &step.instruction, sizeof words);
        add_line(fmt::format("\t.long {} - 1 - ., {}", label_after(lines[step.line]),
                             join(std::span(words).subspan(1))));
      }
    }
    add_line("\t.popsection");
  }

  std::vector<ListingLine> lines_;
  std::set<std::string_view> intrinsics_;
  std::string output_;
};

}  // namespace

std::string add_instruction_tables(std::string_view listing) { return Annotator(listing).run(); }

}  // namespace gpulab
