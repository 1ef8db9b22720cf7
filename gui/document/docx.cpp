// A document as pandoc's tree.
#include <boost/hof/match.hpp>

#include "base/error.hpp"
#include "base/places.hpp"
#include "base/translation.hpp"
#include "document/formats.hpp"
#include "document/word_tables.hpp"
#include "drawing/export.hpp"

namespace gpulab {
namespace {

Json word_code(const std::vector<InkedLine>& lines) {
  std::string xml;
  for (const InkedLine& line : lines) {
    xml +=
        R"(<w:p><w:pPr><w:pStyle w:val="SourceCode"/><w:spacing w:before="0" w:after="0" w:line="220" w:lineRule="exact"/></w:pPr>)";
    for (const auto& [text, ink] : line)
      xml += word_run(
          text,
          fmt::format(
              R"(<w:rFonts w:ascii="Consolas" w:hAnsi="Consolas"/><w:color w:val="{:06X}"/>{})",
              colour_of(ink), small_type));
    xml += "</w:p>";
  }
  return pandoc_node("RawBlock", json_list("openxml", xml));
}

class WordWriter {
 public:
  Json blocks_of(const Block& each) {
    const auto of_block = boost::hof::match(
        [](const block::Heading& heading) {
          return json_list(header(heading.level, json_list(pandoc_text(heading.text))));
        },
        [](const block::Paragraph& paragraph) {
          return json_list(plain_paragraph(paragraph.text));
        },
        [](const block::Bullets& bullets) {
          Json items = Json::array();
          for (const std::string& item : bullets.items)
            items.push_back(json_list(pandoc_node("Plain", json_list(pandoc_text(item)))));
          return json_list(pandoc_node("BulletList", items));
        },
        [](const block::Cautions& cautions) {
          Json paragraphs = Json::array();
          for (const std::string& item : cautions.items)
            paragraphs.push_back(
                styled("Body Text",
                       raw_run(item, R"(<w:shd w:val="clear" w:color="auto" w:fill="FFF3C4"/>)")));
          return paragraphs;
        },
        [](const block::Fields& fields) {
          Strings texts;
          for (const auto& [label, value] : fields.labelled)
            texts.push_back(tr("{label}: {text}",
                               {{"label", label}, {"text", value.empty() ? "__________" : value}}));
          return json_list(styled("Author", pandoc_text(join(texts, "\u2003 "))));
        },
        [](const block::Listing& listing) {
          return json_list(word_code(lines_of_listing(listing)));
        },
        [&](const block::Picture& picture) {
          return captioned(picture.image, picture.width, picture.caption);
        },
        [&](const block::Figure& figure) {
          Json blocks = captioned(chart_image(figure.chart), widest_picture, figure.caption);
          blocks.push_back(styled("Compact", raw_run(figure.note, small_type)));
          return blocks;
        },
        [](const Table& table) { return table_of_figures(table); },
        [&](const Prose& prose) { return json_list(node_of(prose)); });
    return std::visit(of_block, each);
  }

  const fs::path& folder() const { return folder_.path(); }

 private:
  // The title is no heading in Word, so the others move up.
  static Json header(int level, const Json& inlines) {
    return pandoc_node("Header", json_list(std::max(1, level - 1), attributes(), inlines));
  }

  Json image_node(const QImage& image, int most_width, const std::string& alt) {
    const std::string name = fmt::format("{}.png", ++pictures_);
    write_file(folder_ / name, png_bytes(image));
    const Json width = json_list("width", fmt::format("{}px", shown_width(image, most_width)));
    return pandoc_node("Image", json_list(attributes(json_list(width)), json_list(pandoc_text(alt)),
                                          json_list(name, "")));
  }

  Json captioned(const QImage& image, int most_width, const std::string& caption) {
    return json_list(styled("Captioned Figure", image_node(image, most_width, caption)),
                     styled("Image Caption", pandoc_text(caption)));
  }

  Json nodes_below(const Prose& prose) {
    Json nodes = Json::array();
    for (const Prose& part : prose.parts) {
      nodes.push_back(node_of(part));
      if (part.kind == Prose::Kind::picture) nodes.push_back(pandoc_text(part.text));
    }
    return nodes;
  }

  Json table_node(const Prose& table) {
    std::vector<WordRow> rows;
    for (const Prose& cells : table.parts) {
      WordRow& row = rows.emplace_back();
      for (const Prose& cell : cells.parts) row.push_back({nodes_below(cell), cell.plain_text()});
    }
    std::vector<Prose::Align> aligns;
    for (const Prose& cell : table.parts.at(0).parts) aligns.push_back(cell.align);
    constexpr int as_the_text = 21;
    return word_table(rows, aligns, as_the_text);
  }

  Json node_of(const Prose& prose) {
    using enum Prose::Kind;
    switch (prose.kind) {
      case paragraph: return pandoc_node("Para", nodes_below(prose));
      case heading: return header(prose.number, nodes_below(prose));
      case quote: return pandoc_node("BlockQuote", nodes_below(prose));
      case bullets: return pandoc_node("BulletList", nodes_below(prose));
      case numbers:
        return pandoc_node("OrderedList", json_list(json_list(prose.number, Json{{"t", "Decimal"}},
                                                              Json{{"t", "Period"}}),
                                                    nodes_below(prose)));
      case item: return nodes_below(prose);
      case code_block: return word_code(lines_of_code_block(prose));
      case rule: return {{"t", "HorizontalRule"}};
      case table: return table_node(prose);
      case line_break: return {{"t", "LineBreak"}};
      case code: return pandoc_node("Code", json_list(attributes(), prose.text));
      case emphasis: return pandoc_node("Emph", nodes_below(prose));
      case strong: return pandoc_node("Strong", nodes_below(prose));
      case struck: return pandoc_node("Strikeout", nodes_below(prose));
      case link:
        return pandoc_node("Link",
                           json_list(attributes(), nodes_below(prose), json_list(prose.text, "")));
      case picture: return image_node(prose.image, most_width_of(prose), prose.text);
      case formula:
      case shown_formula: return pandoc_formula(prose);
      default: return pandoc_text(prose.text);
    }
  }

  TempFolder folder_;
  int pictures_ = 0;
};

}  // namespace

std::string document_docx(const Document& document) {
  const fs::path styles = document.word_styles.empty() ? share_folder() / "word/reference.docx"
                                                       : fs::absolute(document.word_styles);
  constexpr std::uintmax_t max_reference_bytes = 100'000'000;
  if (const std::string zip = read_file(styles, max_reference_bytes);
      !zip.starts_with("PK") || !mentions(zip, "word/styles.xml"))
    throw Error("{} is no .docx. In Word, save it as one.", document.word_styles.string());
  WordWriter writer;
  Json blocks = Json::array();
  for (const Block& each : document.blocks) {
    for (Json& block : writer.blocks_of(each)) blocks.push_back(std::move(block));
  }
  Json meta = {{"title", pandoc_node("MetaInlines", json_list(pandoc_text(document.title)))}};
  // Pandoc would call the Latin words Chinese too, which may then break anywhere.
  if (!document.language.starts_with("zh"))
    meta["lang"] = pandoc_node("MetaString", document.language);
  return run_pandoc(meta, blocks, {"--to=docx", "--reference-doc=" + styles.string()},
                    writer.folder());
}

}  // namespace gpulab
