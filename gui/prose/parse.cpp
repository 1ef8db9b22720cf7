#include "prose/parse.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

#include <QRegularExpression>
#include <QStringDecoder>
#include <memory>

#include "base/error.hpp"
#include "drawing/qt_text.hpp"
#include "prose/shield.hpp"
#include "work/notes.hpp"

namespace gpulab {
namespace {

using Proses = std::vector<Prose>;
using Tree = std::unique_ptr<cmark_node, decltype(&cmark_node_free)>;

Tree tree_of(const std::string& markdown) {
  cmark_gfm_core_extensions_ensure_registered();
  // With one tilde, "~5 ms to ~7 ms" would be struck through.
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE | CMARK_OPT_VALIDATE_UTF8),
      cmark_parser_free);
  for (const char* name : {"table", "strikethrough"})
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(name));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

// A long line was ended only to wrap. A short one, or one in columns as pasted output is, was meant
// to end there.
void settle_line_ends(Proses& parts) {
  constexpr std::size_t shortest_wrapped = 60;
  std::string line;
  for (Prose& part : parts) {
    if (part.kind != Prose::Kind::text || part.text != "\n") {
      line += part.plain_text();
      continue;
    }
    const bool is_meant =
        !line.empty() && (display_width(line) < shortest_wrapped || mentions(line, "   "));
    part = is_meant ? Prose{.kind = Prose::Kind::line_break} : Prose{.text = " "};
    line.clear();
  }
}

// By an <img>, in pixels. 0 if it does not say.
int width_asked_for(const QString& tag, int own_width) {
  static const QRegularExpression size(R"((zoom|width)\s*[:=]\s*["']?(\d{1,4})(%?))");
  constexpr int page = 600;
  const auto match = size.match(tag);
  const int amount = match.captured(2).toInt(),
            whole = match.captured(1) == "zoom" ? own_width : page;
  return std::min(page, match.captured(3).isEmpty() && match.captured(1) == "width"
                            ? amount
                            : amount * whole / 100);
}

class ProseReader {
 public:
  ProseReader(const std::string& markdown, Pictures& pictures)
      : shielded_(shield_.over(markdown)), lines_(lines_of(shielded_)), pictures_(pictures) {}

  Proses read() { return parts_below(tree_of(shielded_).get()); }

 private:
  using Kind = Prose::Kind;

  Proses parts_below(cmark_node* node) {
    constexpr int deepest = 60;
    if (++depth_ > deepest) throw Error("the Markdown is nested more than {} deep", deepest);
    Proses parts;
    for (cmark_node* child = cmark_node_first_child(node); child; child = cmark_node_next(child))
      std::ranges::move(prose_of(child), std::back_inserter(parts));
    --depth_;
    settle_line_ends(parts);
    return parts;
  }

  Proses prose_of(cmark_node* node) {
    static const std::map<std::string_view, Kind> containers = {
        {"paragraph", Kind::paragraph},  {"heading", Kind::heading},
        {"block_quote", Kind::quote},    {"item", Kind::item},
        {"thematic_break", Kind::rule},  {"table_cell", Kind::cell},
        {"linebreak", Kind::line_break}, {"emph", Kind::emphasis},
        {"strong", Kind::strong},        {"strikethrough", Kind::struck},
        {"table", Kind::table}};
    const std::string_view type = cmark_node_get_type_string(node);
    if (const auto found = containers.find(type); found != containers.end())
      return {{.kind = found->second,
               .parts = parts_below(node),
               .number = cmark_node_get_heading_level(node)}};
    if (type == "table_row" || type == "table_header") return {row(node)};
    const char* given = cmark_node_get_literal(node);
    const std::string literal = given ? given : "";
    switch (cmark_node_get_type(node)) {
      case CMARK_NODE_LIST:
        return {{.kind = cmark_node_get_list_type(node) == CMARK_BULLET_LIST ? Kind::bullets
                                                                             : Kind::numbers,
                 .parts = parts_below(node),
                 .number = cmark_node_get_list_start(node)}};
      case CMARK_NODE_CODE_BLOCK:
        return {code_block(shield_.as_typed(literal), trim(cmark_node_get_fence_info(node)))};
      case CMARK_NODE_CODE: return {{.kind = Kind::code, .text = shield_.as_typed(literal)}};
      case CMARK_NODE_SOFTBREAK: return {{.text = "\n"}};
      case CMARK_NODE_HTML_BLOCK: return after_comment(shield_.as_typed(literal));
      case CMARK_NODE_HTML_INLINE: return tag(shield_.as_typed(literal));
      case CMARK_NODE_LINK: return link(node);
      case CMARK_NODE_IMAGE: {
        const std::string alt = Prose{.parts = parts_below(node)}.plain_text(),
                          title = title_of(node);
        return {picture(address_of(node), alt == title ? alt : trim(alt + ' ' + title))};
      }
      default: return with_pictures_found(shield_.parts_of(literal));
    }
  }

  Proses with_pictures_found(Proses parts) {
    for (Prose& part : parts) {
      if (part.kind == Kind::picture) part = picture(part.detail, "");
    }
    return parts;
  }

  std::string address_of(cmark_node* node) const {
    return shield_.as_typed(cmark_node_get_url(node));
  }
  std::string title_of(cmark_node* node) const {
    return shield_.as_typed(cmark_node_get_title(node));
  }

  Prose code_block(const std::string& code, const std::string& info) const {
    static const QRegularExpression one_word("^[A-Za-z+#]*$");
    // Text that was begun on the line of the fence is no language's name.
    if (!qt(info).contains(one_word))
      return {.kind = Kind::code_block, .text = shield_.as_typed(info) + '\n' + code};
    if (info != "math") return {.kind = Kind::code_block, .text = code, .detail = info};
    return {
        .kind = Kind::paragraph,
        .parts = {
            {.kind = Kind::shown_formula, .text = "$$" + trim(code) + "$$", .detail = trim(code)}}};
  }

  // The shield lets no other block of HTML through.
  Proses after_comment(const std::string& html) {
    const std::size_t end = html.find("-->");
    if (end == std::string::npos) return {{.kind = Kind::code_block, .text = html}};
    ProseReader rest(trim(html.substr(end + 3)), pictures_);
    rest.depth_ = depth_;
    return rest.read();
  }

  Proses tag(const std::string& html) {
    constexpr auto any_case = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression line_break(R"(^<br\s*/?>$)", any_case),
        source(R"(^<img\s(?:.*\s)?src\s*=\s*(?|"([^"]*)\"|'([^']*)'|([^\s>]+)))", any_case),
        alt(R"(\salt\s*=\s*(?|"([^"]*)\"|'([^']*)'))", any_case);
    const QString text = qt(html).replace('\n', ' ');
    if (html.starts_with("<!--")) return {};
    if (text.contains(line_break)) return {{.kind = Kind::line_break}};
    if (const auto match = source.match(text); match.hasMatch()) {
      Prose found =
          picture(match.captured(1).toStdString(), alt.match(text).captured(1).toStdString());
      found.number = width_asked_for(text, found.image.width());
      return {found};
    }
    return {{.text = html}};
  }

  // Paper cannot be clicked, so the address is written out too.
  Proses link(cmark_node* node) {
    const std::string address = address_of(node), title = title_of(node);
    const Prose whole{.kind = Kind::link, .text = address, .parts = parts_below(node)};
    const bool is_web = address.starts_with("https://") || address.starts_with("http://");
    Proses parts = is_web ? Proses{whole} : whole.parts;
    const bool is_script = lower(address).starts_with("javascript:");
    if (!address.ends_with(whole.plain_text()) && !is_script)
      parts.push_back({.text = " (" + trim(address + ' ' + title) + ')'});
    return parts;
  }

  Prose picture(const std::string& address, const std::string& caption) {
    QImage image = pictures_.find(address);
    if (image.isNull())
      return {.text = '[' + trim(caption + ' ' + pictures_.complaints.back()) + ']'};
    return {.kind = Kind::picture, .text = caption, .image = std::move(image)};
  }

  Prose row(cmark_node* node) {
    Prose row{.kind = Kind::row, .parts = parts_below(node)};
    cmark_node* table = cmark_node_parent(node);
    const std::size_t columns = cmark_gfm_extensions_get_table_columns(table);
    row.parts.resize(columns, {.kind = Kind::cell});
    for (std::size_t c = 0; c < columns; ++c) {
      const std::uint8_t letter = cmark_gfm_extensions_get_table_alignments(table)[c];
      if (letter == 'c') row.parts[c].align = Prose::Align::centre;
      if (letter == 'r') row.parts[c].align = Prose::Align::right;
    }
    if (cmark_node_previous(node)) {
      if (const std::string more = cells_beyond(columns, cmark_node_get_start_line(node));
          !more.empty())
        row.parts.back().parts.push_back({.text = " | " + more});
    }
    return row;
  }

  // The parser drops the cells for which the head has no column.
  std::string cells_beyond(std::size_t columns, int line) const {
    static const QRegularExpression bar(R"((?<!\\)\|)"), edges(R"(^[\s>]*\||(?<!\\)\|\s*$)");
    const QStringList cells =
        qt(lines_.at(static_cast<std::size_t>(line - 1))).remove(edges).split(bar);
    return shield_.as_typed(
        trim(cells.mid(static_cast<qsizetype>(columns)).join('|').toStdString()));
  }

  Shield shield_;
  std::string shielded_;
  Strings lines_;
  Pictures& pictures_;
  int depth_ = 0;
};

}  // namespace

std::vector<Prose> parse_markdown(const std::string& markdown, Pictures& pictures) {
  return ProseReader(printable(markdown), pictures).read();
}

std::string read_markdown(const fs::path& file) {
  const QByteArray bytes = QByteArray::fromStdString(read_file(file, max_notes_bytes));
  QStringDecoder decode(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8),
                        QStringConverter::Flag::Stateless);
  QString text = decode(bytes);
  if (decode.hasError()) throw Error("{} is not UTF-8. Save it as UTF-8.", file.string());
  return text.replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

}  // namespace gpulab
