// Builds the tree from yaml-cpp's events, which lets the limits apply while it is still small.
#include <fmt/format.h>
#include <yaml-cpp/anchor.h>
#include <yaml-cpp/emitterstyle.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml_node.hpp"

namespace grader {
namespace {

using Node = Yaml::Node;

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string file, int lines, Yaml::RepeatedKeys repeated)
      : file_(std::move(file)), lines_(lines), repeated_(repeated) {}

  std::shared_ptr<const Node> root = std::make_shared<Node>();
  int value_line = 1;  // where the latest value began

  void OnDocumentStart(const YAML::Mark& mark) override {
    // On a stray comma yaml-cpp reports empty documents for ever.
    if (++documents_ > 100) fail(mark.line + 1, "this is not valid YAML; check the punctuation");
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Node::Kind::Null, mark, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    open(Node::Kind::Scalar, mark, anchor);
    open_.back().node->text = value;
    total_.text += value.size();
    close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail(mark.line + 1, "an alias stands inside its own anchor");
    const auto& [node, weight] = found->second;
    total_ = {total_.values + weight.values, total_.text + weight.text};
    attach(node, mark.line + 1);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::List, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Node::Kind::Mapping, mark, anchor);
  }
  void OnMapEnd() override { close(); }

  [[noreturn]] void fail(int line, const std::string& message) const {
    // What is missing at the end is noticed on the line after the last.
    throw InputError(fmt::format("{}:{}: {}", file_, std::clamp(line, 1, lines_), message));
  }

 private:
  struct Weight {
    std::size_t values = 0, text = 0;
  };
  struct Open {
    std::shared_ptr<Node> node;
    YAML::anchor_t anchor;
    Weight before;
    std::map<std::string, std::size_t> keys{};  // with the place of the last of each
  };

  void open(Node::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() > Yaml::kMaxDepth) {
      fail(mark.line + 1, fmt::format("nested over {} levels deep; flatten it", Yaml::kMaxDepth));
    }
    open_.push_back({std::make_shared<Node>(Node{kind, mark.line + 1}), anchor, total_});
    ++total_.values;
    value_line = mark.line + 1;
  }

  void close() {
    const Open done = std::move(open_.back());
    open_.pop_back();
    if (auto& children = done.node->children;
        done.node->kind == Node::Kind::Mapping && children.size() > 2 * done.keys.size()) {
      const auto all = std::exchange(children, {});
      for (std::size_t i = 0; i < all.size(); i += 2) {
        if (done.keys.at(all[i]->text) == i) children.insert(children.end(), {all[i], all[i + 1]});
      }
    }
    if (done.anchor != YAML::NullAnchor) {
      anchors_[done.anchor] = {
          done.node, {total_.values - done.before.values, total_.text - done.before.text}};
    }
    attach(done.node, done.node->line);
  }

  void attach(const std::shared_ptr<const Node>& node, int line) {
    if (total_.values > Yaml::kMaxValues || total_.text > Yaml::kMaxText.count) {
      fail(line, fmt::format("with its aliases expanded the file is over the limit of {} values "
                             "or {} of text; use fewer",
                             Yaml::kMaxValues, to_string(Yaml::kMaxText)));
    }
    if (open_.empty()) {
      if (node->kind == Node::Kind::Null) return;
      if (root->kind != Node::Kind::Null) fail(line, "a second document starts; remove the ---");
      root = node;
      return;
    }
    auto& parent = open_.back();
    if (parent.node->kind == Node::Kind::Mapping && parent.node->children.size() % 2 == 0) {
      if (node->kind != Node::Kind::Scalar) {
        fail(line, "a key must be a plain word; put quotes around a value that holds { or [");
      }
      const bool is_new =
          parent.keys.insert_or_assign(node->text, parent.node->children.size()).second;
      if (!is_new && repeated_ == Yaml::RepeatedKeys::Refused) {
        fail(line, fmt::format("the key {} stands twice; remove one", quote(node->text)));
      }
    }
    parent.node->children.push_back(node);
  }

  std::string file_;
  int lines_;
  Yaml::RepeatedKeys repeated_;
  int documents_ = 0;
  std::vector<Open> open_;
  Weight total_;
  std::map<YAML::anchor_t, std::pair<std::shared_ptr<const Node>, Weight>> anchors_;
};

}  // namespace

std::shared_ptr<const Node> parse_yaml(const std::string& text, const std::string& file,
                                       Yaml::RepeatedKeys repeated) {
  const auto lines = count_newlines(text) + (text.ends_with('\n') ? 0 : 1);
  TreeBuilder builder(file, static_cast<int>(lines), repeated);
  // yaml-cpp scans a run of opening brackets to its end before it reports the first.
  std::size_t brackets = 0;
  int line = 1;
  for (const char c : text) {
    line += c == '\n' ? 1 : 0;
    if (c == '[' || c == '{') ++brackets;
    if ((c == ']' || c == '}') && brackets > 0) --brackets;
    if (brackets > 100 * Yaml::kMaxDepth) {
      builder.fail(line, fmt::format("nested over {} levels deep; flatten it", Yaml::kMaxDepth));
    }
  }
  try {
    // yaml-cpp lets an open quote swallow the rest of a file that ends with a newline.
    std::istringstream stream(text + (text.ends_with('\n') ? "#" : "\n#"));
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(builder)) {
    }
  } catch (const YAML::Exception& error) {
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      builder.fail(builder.value_line, "a quote here or just below is never closed; close it");
    }
    builder.fail(error.mark.line + 1,
                 fmt::format("this is not valid YAML ({}); check the indentation (spaces, not "
                             "tabs), colons, quotes and brackets here and on the line above",
                             printable(error.msg)));
  }
  return builder.root;
}

}  // namespace grader
