#include <QRegularExpression>
#include <QTextDocument>
#include <QUrl>
#include <boost/hof/match.hpp>

#include "base/error.hpp"
#include "drawing/export.hpp"
#include "drawing/qt_text.hpp"
#include "report/document.hpp"

namespace gpulab {
namespace {

constexpr const char* page_style = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #202428; background: white; max-width: 56em; margin: 2em auto; padding: 0 1em; }
h2 { border-bottom: 1px solid #ccc; margin-top: 1.6em; }
img { max-width: 100%; }
table { border-collapse: collapse; font-size: 13px; }
th { border-bottom: 2px solid #555; }
th, td { padding: 2px 6px; }
td[align=right] { white-space: nowrap; }
td.first { border-top: 1px solid #ccc; }
pre { background: #f4f5f6; padding: 0.8em; font-size: 13px; white-space: pre-wrap; }
.note { color: #555b62; font-size: 13px; margin: 0.3em 0; }
)";

std::string data_url(const char* type, const std::string& bytes) {
  return fmt::format("data:{};base64,{}", type,
                     QByteArray::fromStdString(bytes).toBase64().toStdString());
}

std::string image_tag(const QImage& image, const std::string& alt, int most_width) {
  return fmt::format(R"(<img src="{}" width="{}" alt="{}">)",
                     data_url("image/png", png_bytes(image)),
                     image.size().boundedTo({most_width, most_width}) == image.size()
                         ? image.width()
                         : image.size().scaled(most_width, most_width, Qt::KeepAspectRatio).width(),
                     alt);
}

// GitHub takes one dash in the rule under a table's head, and Qt needs three.
std::string with_long_rules(const std::string& markdown) {
  std::string text;
  for (const auto& line : lines_of(markdown)) {
    const bool is_rule = mentions(line, "|") && !mentions(line, "---") &&
                         line.find_first_not_of("|:- ") == std::string::npos;
    text += (is_rule ? replace_all(line, "-", "---") : line) + '\n';
  }
  return text;
}

std::string markdown_html(const block::Markdown& markdown) {
  QTextDocument text;
  text.setMarkdown(qt(with_long_rules(markdown.text)),
                   {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  static const QRegularExpression around_body("^.*<body[^>]*>|</body>.*$",
                                              QRegularExpression::DotMatchesEverythingOption);
  std::string html = text.toHtml().remove(around_body).toStdString();
  // Pictures go into the file, so that it stands alone.
  static const QRegularExpression picture(R"re(<img src="([^"]*)"(?: alt="([^"]*)")?[^>]*>)re");
  for (const auto& match : picture.globalMatch(qt(html))) {
    const std::string name =
        QUrl::fromPercentEncoding(match.captured(1).replace("&amp;", "&").toUtf8()).toStdString();
    const QImage image(qt(markdown.folder / name));
    html = replace_all(html, match.captured().toStdString(),
                       image.isNull() ? fmt::format("[there is no picture {}]", escape_html(name))
                                      : image_tag(image, match.captured(2).toStdString(), 600));
  }
  static const QRegularExpression unsafe_link(R"(<a href="(?!https?://|mailto:)[^"]*")");
  return qt(html).replace(unsafe_link, "<a").toStdString();
}

}  // namespace

std::string block_html(const Block& each) {
  const auto html_of = boost::hof::match(
      [](const block::Heading& heading) {
        return fmt::format("<h{0}>{1}</h{0}>", heading.level, escape_html(heading.text));
      },
      [](const block::Paragraph& paragraph) {
        return "<p>" + escape_html(paragraph.text) + "</p>";
      },
      [](const block::Bullets& bullets) {
        std::string items;
        for (const auto& item : bullets.items) items += "<li>" + escape_html(item) + "</li>\n";
        return "<ul>\n" + items + "</ul>";
      },
      [](const block::Code& code) { return "<pre>" + escape_html(code.text) + "</pre>"; },
      [](const block::Markdown& markdown) { return markdown_html(markdown); },
      [](const block::Picture& picture) {
        return fmt::format("<p align=\"center\">{}<br><span class=\"note\">{}</span></p>",
                           image_tag(picture.image, "", picture.width),
                           escape_html(picture.caption));
      },
      [](const Table& table) { return render(table, TableFormat::html); },
      [](const Chart& chart) {
        return fmt::format(R"(<p><img src="{}" alt="{}"></p>)",
                           data_url("image/svg+xml", chart_svg(chart)),
                           escape_html(chart.title + ". " + join(chart.caption, " ")));
      });
  return std::visit(html_of, each);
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
                     escape_html(document.language), escape_html(document.title), page_style, body);
}

void save_document(const Document& document, const fs::path& file) {
  const std::string format = lower(file.extension().string());
  if (format != ".pdf" && format != ".html" && format != ".md")
    throw Error("{}: a report's name must end in .pdf, .html or .md", file.string());
  format == ".md"
      ? save_markdown(document, file)
      : write_file(file, format == ".pdf" ? document_pdf(document) : document_html(document));
}

}  // namespace gpulab
