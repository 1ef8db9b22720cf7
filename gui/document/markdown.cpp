#include <QUrl>
#include <boost/hof/match.hpp>

#include "document/formats.hpp"
#include "drawing/export.hpp"
#include "drawing/qt_text.hpp"

namespace gpulab {
namespace {

// Enough backticks that none of the code's own can end it.
std::string fence_for(const std::string& code, std::size_t least) {
  std::string fence(least, '`');
  while (mentions(code, fence)) fence += '`';
  return fence;
}

std::string fenced(const std::string& code, const std::string& language) {
  return fmt::format("{0}{1}\n{2}{3}{0}\n", fence_for(code, 3),
                     language.empty() ? "" : safe_name(language), code,
                     code.ends_with('\n') ? "" : "\n");
}

// The first line starts with `first`, and the others with `rest`.
std::string with_margin(const std::string& text, const std::string& first,
                        const std::string& rest) {
  return first + join(lines_of(text), '\n' + rest) + '\n';
}

class MarkdownWriter {
 public:
  explicit MarkdownWriter(fs::path file) : file_(std::move(file)) {}

  std::string text_of(const Block& each) {
    const auto of_block = boost::hof::match(
        [](const block::Heading& heading) {
          return std::string(static_cast<std::size_t>(heading.level), '#') + ' ' +
                 escape_markdown(heading.text) + '\n';
        },
        [](const block::Paragraph& paragraph) { return escape_markdown(paragraph.text) + '\n'; },
        [](const block::Bullets& bullets) { return lines_after("- ", bullets.items); },
        [](const block::Cautions& cautions) { return lines_after("> - ", cautions.items); },
        [](const block::Fields& fields) {
          Strings items;
          for (const auto& [label, value] : fields.labelled)
            items.push_back(fmt::format("**{}** {}", escape_markdown(label),
                                        escape_markdown(value.empty() ? "________" : value)));
          return join(items, " · ") + '\n';
        },
        [](const block::Listing& listing) {
          return fenced(replace_all(listing.text, "\uFEFF", ""), "cpp");
        },
        [&](const block::Picture& picture) { return captioned(picture.image, picture.caption); },
        [&](const block::Figure& figure) {
          return captioned(chart_image(figure.chart), figure.caption) + '\n' +
                 escape_markdown(figure.note) + '\n';
        },
        [](const Table& table) { return render(table, TableFormat::markdown); },
        [&](const Prose& prose) { return prose_text(prose); });
    return std::visit(of_block, each);
  }

 private:
  static std::string lines_after(const char* mark, const Strings& items) {
    std::string text;
    for (const std::string& item : items) text += mark + escape_markdown(item) + '\n';
    return text;
  }

  std::string saved(const QImage& image, const std::string& alt) {
    const fs::path name = fmt::format("{}-figures/{:02}.png", file_.stem().string(), ++pictures_);
    write_file(file_.parent_path() / name, png_bytes(image));
    return fmt::format("![{}]({})", escape_markdown(alt),
                       QUrl::toPercentEncoding(qt(name), "/").toStdString());
  }

  std::string captioned(const QImage& image, const std::string& caption) {
    return fmt::format("{}\n\n**{}**\n", saved(image, caption), escape_markdown(caption));
  }

  std::string parts_text(const Prose& prose, const char* between = "") {
    Strings texts;
    for (const Prose& part : prose.parts) texts.push_back(prose_text(part));
    return join(texts, between);
  }

  std::string list_text(const Prose& list) {
    std::string text;
    int number = list.number;
    for (const Prose& item : list.parts) {
      const std::string mark =
          list.kind == Prose::Kind::bullets ? "- " : fmt::format("{}. ", number++);
      text += with_margin(parts_text(item, "\n"), mark, std::string(mark.size(), ' '));
    }
    return text;
  }

  std::string table_text(const Prose& table) {
    constexpr std::array rules = {":--|", ":-:|", "--:|"};
    Strings rows;
    for (const Prose& row : table.parts) rows.push_back("| " + parts_text(row, " | ") + " |");
    std::string rule = "|";
    for (const Prose& cell : table.parts.at(0).parts)
      rule += rules.at(static_cast<std::size_t>(cell.align));
    rows.insert(rows.begin() + 1, rule);
    return join(rows, "\n") + '\n';
  }

  std::string prose_text(const Prose& prose) {
    using enum Prose::Kind;
    switch (prose.kind) {
      case paragraph: return parts_text(prose) + '\n';
      case heading:
        return std::string(static_cast<std::size_t>(prose.number), '#') + ' ' + parts_text(prose) +
               '\n';
      case quote: return with_margin(parts_text(prose, "\n"), "> ", "> ");
      case bullets:
      case numbers: return list_text(prose);
      case code_block: return fenced(prose.text, prose.detail);
      case rule: return "***\n";
      case table: return table_text(prose);
      case cell: return replace_all(replace_all(parts_text(prose), "\\|", "|"), "|", "\\|");
      case line_break: return "<br>";
      case code:
        return fmt::format("{0}{1}{2}{1}{0}", fence_for(prose.text, 1),
                           mentions(prose.text, "`") ? " " : "", prose.text);
      case emphasis: return '*' + parts_text(prose) + '*';
      case strong: return "**" + parts_text(prose) + "**";
      case struck: return "~~" + parts_text(prose) + "~~";
      case link:
        return fmt::format("[{}]({})", parts_text(prose),
                           QUrl::toPercentEncoding(qt(prose.text), ":/?#&=%+").toStdString());
      case picture: return saved(prose.image, prose.text);
      // To a reader that knows no formulas, "a<b" would open a tag.
      case formula: return '$' + replace_all(prose.detail, "<", "\\lt ") + '$';
      case shown_formula:
        return "$$" + replace_all(replace_all(prose.detail, "<", "\\lt "), "\n", " ") + "$$";
      default: return escape_markdown(prose.text);
    }
  }

  fs::path file_;
  int pictures_ = 0;
};

}  // namespace

void save_markdown(const Document& document, const fs::path& file) {
  MarkdownWriter writer(file);
  std::string text = writer.text_of(block::Heading{document.title, 1});
  for (const Block& each : document.blocks) text += '\n' + writer.text_of(each);
  write_file(file, printable(text));
}

}  // namespace gpulab
