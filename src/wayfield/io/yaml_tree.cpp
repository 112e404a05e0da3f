#include "wayfield/io/yaml_tree.hpp"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <sstream>

#include "wayfield/io/text.hpp"

// yaml-cpp's own tree drops a second document in silence, and sets no bound on what aliases make of a file.
namespace wayfield {
namespace {

using Node = std::shared_ptr<const YamlNode>;

class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::size_t most_bytes) : bytes_left_(most_bytes) {}

  [[nodiscard]] const Node& root() const { return root_; }
  [[nodiscard]] int line() const { return line_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    // After a stray comma, the parser begins empty documents for ever.
    if (mark.pos == document_.pos) throw YAML::ParserException(mark, "unexpected token");
    document_ = mark;
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(YamlNode::kEmpty, mark, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    open(YamlNode::kText, mark, anchor, text);
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    line_ = mark.line + 1;
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) throw InputError("a value may not hold an alias of itself");
    spend(found->second->size);
    add(found->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::kList, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(YamlNode::kMap, mark, anchor);
  }
  void OnMapEnd() override { close(); }

 private:
  void spend(std::size_t bytes) {
    if (bytes > bytes_left_)
      throw InputError("the aliases stand for too much: written out, a file may have 2 MB at most");
    bytes_left_ -= bytes;
  }

  void open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor,
            const std::string& text = "") {
    line_ = mark.line + 1;
    if (open_.empty() && kind != YamlNode::kEmpty && root_->kind != YamlNode::kEmpty) {
      line_ = document_.line + 1;
      throw InputError(
          "a second YAML document begins, after --- or an indented start, but there may be only one");
    }
    spend(1 + text.size());
    open_.push_back({{.kind = kind, .line = line_, .text = text, .size = 1 + text.size()}, anchor});
  }

  void close() {
    const Node node = std::make_shared<YamlNode>(std::move(open_.back().first));
    if (open_.back().second != YAML::NullAnchor) anchors_[open_.back().second] = node;
    open_.pop_back();
    add(node);
  }

  void add(const Node& node) {
    if (!open_.empty()) {
      open_.back().first.size += node->size;
      open_.back().first.children.push_back(node);
    } else if (root_->kind == YamlNode::kEmpty) {
      root_ = node;
    }
  }

  std::size_t bytes_left_;
  int line_ = 0;
  YAML::Mark document_ = YAML::Mark::null_mark();
  Node root_ = std::make_shared<YamlNode>();
  std::vector<std::pair<YamlNode, YAML::anchor_t>> open_;
  std::map<YAML::anchor_t, Node> anchors_;
};

/// YAML ends a line at a lone CR too, but yaml-cpp does not. UTF-16, which it decodes, is left alone.
void end_lines_with_feeds(std::string& text) {
  if (text.find('\0') != std::string::npos) return;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
}

/// The parser's own words seldom name these slips, or their line. Empty if there is none.
std::string usual_slip_in(std::string_view text) {
  for (int number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find('#'));
    const std::string_view content = trimmed(line);
    const std::size_t colon = content.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    const char* slip = nullptr;
    if (line.find("\xC2\xA0") != std::string_view::npos) {
      slip = "has no-break spaces, which must be plain ones";
    } else if (!content.empty() && line[line.find_first_not_of(' ')] == '\t') {
      slip = "is indented with a tab, but must be with spaces";
    } else if (content.starts_with("```")) {
      slip = "is Markdown's fence, which must be left out";
    } else if (colon < content.size() - 1 && content[colon] == ':' && content[colon + 1] > ' ') {
      slip = "needs a space after its colon";
    } else if (line.find('"') < line.rfind('\\') && line.find('\\') != std::string_view::npos) {
      slip = "has a backslash in double quotes; write / in a path";
    }
    if (slip != nullptr) return fmt::format("; line {} {}", number, slip);
  }
  return "";
}

}  // namespace

Node parse_yaml(std::string text, const FilePlace& place, std::size_t most_bytes) {
  const auto at = [&](int line) { return place.line > 0 ? place : FilePlace{place.file, line}; };
  end_lines_with_feeds(text);
  std::istringstream stream(text);
  TreeBuilder builder(most_bytes);
  try {
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
    }
  } catch (const YAML::DeepRecursion& error) {
    throw FileError(at(error.mark.line + 1),
                    fmt::format("values must be nested less than {} deep", error.depth()));
  } catch (const YAML::Exception& error) {
    throw FileError(at(error.mark.line + 1),
                    fmt::format("this is not valid YAML: {}{}", in_quotes(error.msg), usual_slip_in(text)));
  } catch (const InputError& error) {
    throw FileError(at(builder.line()), error.what() + usual_slip_in(text));
  }
  if (builder.root()->kind == YamlNode::kText) {
    if (const std::string slip = usual_slip_in(text); !slip.empty())
      throw FileError(place, "this is not of the form 'key: value'" + slip);
  }
  return builder.root();
}

}  // namespace wayfield
