#include <array>
#include <boost/hof/match.hpp>

#include "document/formats.hpp"
#include "drawing/export.hpp"

namespace gpulab {
namespace {

constexpr const char* page_style = R"(
body { font: 16px/1.55 system-ui, sans-serif; color: #202428; background: white;
  max-width: 56em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word; }
h1 { text-align: center; }
h2 { border-bottom: 1px solid #ccc; margin-top: 1.6em; }
img { max-width: 100%; }
table { border-collapse: collapse; font-size: 13px; }
th { border-bottom: 2px solid #555; }
th, td { padding: 2px 6px; }
td[align=right] { white-space: nowrap; }
td.first { border-top: 1px solid #ccc; }
table.fields, table.cautions { font-size: inherit; }
td.caution { background: #fff3c4; padding: 4px 10px; }
pre { background: #f4f5f6; padding: 0.8em; font-size: 13px; line-height: 1.4; white-space: pre-wrap; }
blockquote { border-left: 3px solid #ccc; margin-left: 0; padding-left: 1em; }
li p { margin: 0.2em 0; }
.line_number { user-select: none; }
.note { color: #555b62; font-size: 13px; margin: 0.3em 0; }
)";

// In the order of Ink.
constexpr std::array ink_classes = {"plain",     "comment", "keyword",    "cuda",
                                    "directive", "literal", "line_number"};

std::string ink_styles(bool on_dark) {
  std::string styles;
  for (std::size_t ink = 1; ink < ink_classes.size(); ++ink)
    styles += fmt::format(".{} {{ color: #{:06x}; }}\n", ink_classes[ink],
                          colour_of(static_cast<Ink>(ink), on_dark));
  return styles;
}

std::string data_url(const char* type, const std::string& bytes) {
  return fmt::format("data:{};base64,{}", type,
                     QByteArray::fromStdString(bytes).toBase64().toStdString());
}

std::string image_tag(const QImage& image, const std::string& alt, int most_width) {
  return fmt::format(R"(<img src="{}" width="{}" alt="{}">)",
                     data_url("image/png", png_bytes(image)), shown_width(image, most_width),
                     escape_html(alt));
}

std::string caption_html(const std::string& caption) {
  return R"(<p align="center" class="note"><b>)" + escape_html(caption) + "</b></p>";
}

std::string code_html(const std::vector<InkedLine>& lines) {
  Strings texts;
  for (const InkedLine& line : lines) {
    std::string& html = texts.emplace_back();
    for (const auto& [text, ink] : line)
      html += ink == Ink::plain
                  ? escape_html(text)
                  : fmt::format(R"(<span class="{}">{}</span>)",
                                ink_classes.at(static_cast<std::size_t>(ink)), escape_html(text));
  }
  return "<pre>" + join(texts, "\n") + "</pre>";
}

std::string prose_html(const Prose& prose);

std::string parts_html(const Prose& prose) {
  std::string html;
  for (const Prose& part : prose.parts) html += prose_html(part);
  return html;
}

std::string prose_table_html(const Prose& table) {
  constexpr std::array sides = {"left", "center", "right"};
  std::string html = R"(<table cellspacing="0">)";
  for (const Prose& row : table.parts) {
    html += "<tr>";
    for (const Prose& cell : row.parts)
      html += fmt::format(R"(<{0} class="first" align="{1}">{2}</{0}>)",
                          &row == table.parts.data() ? "th" : "td",
                          sides.at(static_cast<std::size_t>(cell.align)), parts_html(cell));
    html += "</tr>\n";
  }
  return html + "</table>";
}

std::string prose_html(const Prose& prose) {
  using enum Prose::Kind;
  const auto within = [&](const std::string& tag, const std::string& attributes = "") {
    return fmt::format("<{0}{1}>{2}</{0}>", tag, attributes, parts_html(prose));
  };
  if (!prose.mathml.empty()) return prose.mathml;
  switch (prose.kind) {
    case paragraph: return within("p");
    case heading: return within(fmt::format("h{}", prose.number));
    case quote: return within("blockquote");
    case bullets: return within("ul");
    case numbers: return within("ol", fmt::format(R"( start="{}")", prose.number));
    case item: return within("li");
    case code_block: return code_html(lines_of_code_block(prose));
    case rule: return "<hr>";
    case table: return prose_table_html(prose);
    case line_break: return "<br>";
    case emphasis: return within("em");
    case strong: return within("strong");
    case struck: return within("s");
    case link: return within("a", fmt::format(R"( href="{}")", escape_html(prose.text)));
    case picture:
      return image_tag(prose.image, prose.text, most_width_of(prose)) + escape_html(prose.text);
    case code:
    case formula:
    case shown_formula: return "<code>" + escape_html(prose.text) + "</code>";
    default: return escape_html(prose.text);
  }
}

std::string fields_html(const block::Fields& fields) {
  std::string html = R"(<table class="fields" cellspacing="0" width="100%"><tr>)";
  for (const auto& [label, value] : fields.labelled)
    html += fmt::format("<td><b>{}</b>&nbsp; {}</td>", escape_html(label),
                        value.empty() ? "____________" : escape_html(value));
  return html + "</tr></table>";
}

std::string each_between(const char* before, const Strings& items, const char* after) {
  std::string html;
  for (const std::string& item : items)
    html += before + replace_all(escape_html(item), "\n", "<br>") + after;
  return html;
}

}  // namespace

std::string html_under(const block::Figure& figure) {
  return caption_html(figure.caption) + R"(<p class="note">)" + escape_html(figure.note) + "</p>";
}

std::string block_html(const Block& each) {
  const auto html_of = boost::hof::match(
      [](const block::Heading& heading) {
        return fmt::format("<h{0}>{1}</h{0}>", heading.level, escape_html(heading.text));
      },
      [](const block::Paragraph& paragraph) {
        return each_between("<p>", {paragraph.text}, "</p>");
      },
      [](const block::Bullets& bullets) {
        return "<ul>\n" + each_between("<li>", bullets.items, "</li>\n") + "</ul>";
      },
      [](const block::Cautions& cautions) {
        return R"(<table class="cautions" cellspacing="0" width="100%">)" +
               each_between(R"(<tr><td class="caution">)", cautions.items, "</td></tr>\n") +
               "</table>";
      },
      [](const block::Fields& fields) { return fields_html(fields); },
      [](const block::Listing& listing) { return code_html(lines_of_listing(listing)); },
      [](const block::Picture& picture) {
        return R"(<p align="center">)" + image_tag(picture.image, picture.caption, picture.width) +
               "</p>" + caption_html(picture.caption);
      },
      [](const block::Figure& figure) {
        return fmt::format(R"(<p><img src="{}" alt="{}"></p>{})",
                           data_url("image/svg+xml", chart_svg(figure.chart)),
                           escape_html(figure.caption), html_under(figure));
      },
      [](const Table& table) { return render(table, TableFormat::html); },
      [](const Prose& prose) { return prose_html(prose); });
  return printable(std::visit(html_of, each));
}

std::string style_for_qt(int pixels, bool on_dark) {
  return fmt::format(R"(
table {{ border-collapse: collapse; font-size: {small}px; }}
table.fields, table.cautions {{ font-size: {normal}px; }}
th {{ border-bottom: 1px solid #777; }}
th, td {{ padding: 2px 3px; }}
td.first {{ border-top: 1px solid #ccc; }}
td.caution {{ background-color: #fff3c4; color: #202428; padding: 4px 6px; }}
li p {{ margin-top: 0; margin-bottom: 0; }}
pre, code {{ font-family: 'DejaVu Sans Mono', monospace; }}
pre {{ font-size: {smaller}px; white-space: pre-wrap; background-color: {paper}; }}
.note {{ color: {faint}; font-size: {smaller}px; margin-top: 2px; margin-bottom: 2px; }}
)",
                     fmt::arg("normal", pixels), fmt::arg("smaller", pixels - 2),
                     fmt::arg("small", pixels - 3),
                     fmt::arg("paper", on_dark ? "#2e3237" : "#f4f5f6"),
                     fmt::arg("faint", on_dark ? "#b0b5ba" : "#555b62")) +
         ink_styles(on_dark);
}

std::string document_html(const Document& document) {
  std::string body = block_html(block::Heading{document.title, 1}) + '\n';
  for (const auto& each : document.blocks) body += block_html(each) + '\n';
  return fmt::format(R"(<!DOCTYPE html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
</head>
<body>
{}</body>
</html>
)",
                     escape_html(document.language), escape_html(document.title),
                     page_style + ink_styles(false), body);
}

}  // namespace gpulab
