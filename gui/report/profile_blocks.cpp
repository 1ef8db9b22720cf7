#include "report/profile_blocks.hpp"

#include "base/translation.hpp"
#include "data/lanes.hpp"
#include "drawing/warp_picture.hpp"
#include "profile/profile_tables.hpp"

namespace gpulab {
namespace {

void add_kernel(const Profile& profile, const KernelProfile& kernel, const Words& words,
                std::vector<Block>& blocks) {
  constexpr std::size_t lines_in_a_report = 3;
  blocks.emplace_back(block::Heading{kernel.signature, 4});
  blocks.emplace_back(block::Bullets{summary_of(profile, kernel, words)});
  if (!kernel.best_counts()) return;
  Table counts = counts_table(kernel, words);
  counts.title = words("The counts of {kernel}", {{"kernel", kernel.signature}});
  for (const Table& table : {lines_table(profile, kernel, lines_in_a_report, words), counts}) {
    if (!table.rows.empty()) blocks.emplace_back(table);
  }
  for (const LineProfile* line : costliest_lines(*kernel.best_counts(), lines_in_a_report)) {
    if (!line->warp) continue;
    const WarpMap map = map_of(*line->warp, words);
    blocks.emplace_back(block::Picture{.image = warp_picture(map),
                                       .caption = line->place.text() + ": " + map.caption,
                                       .width = 600});
    return;
  }
}

}  // namespace

std::vector<Block> blocks_of(const Profile& profile, const Words& words) {
  std::vector<Block> blocks = {block::Heading{profile.subject(), 3}};
  for (const std::string& note : profile.notes)
    blocks.emplace_back(block::Paragraph{translated(note)});
  for (const KernelProfile& kernel : profile.kernels) add_kernel(profile, kernel, words, blocks);
  for (Table& table : other_tables(profile, words)) blocks.emplace_back(std::move(table));
  // Of one lane the table has said all.
  if (Chart timeline = timeline_of(profile, words); timeline.rows.size() > 1)
    blocks.emplace_back(block::Figure(std::move(timeline)));
  return blocks;
}

}  // namespace gpulab
