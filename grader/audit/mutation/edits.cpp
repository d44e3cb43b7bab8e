#include "audit/mutation/edits.hpp"

#include <algorithm>
#include <array>

#include "audit/mutation/inert.hpp"
#include "audit/mutation/number_edits.hpp"

namespace grader::audit::mutation {
namespace {

class Editor {
 public:
  explicit Editor(std::string_view source)
      : code_(source), inert_(unmutated_tokens(code_)), sizes_(size_tokens(code_)) {}

  std::vector<Edit> run() {
    for (std::size_t i = 0; i < code_.size(); ++i) {
      follow_loops(i);
      if (inert_[i]) continue;
      if (code_.is(i, Token::Kind::Number)) {
        for (auto& edit : number_edits(code_, i, sizes_[i])) edits_.push_back(std::move(edit));
      }
      if (sizes_[i]) continue;
      edit_comparison(i);
      edit_operator(i);
      edit_indices(i);
      edit_statement(i);
      edit_type(i);
    }
    return std::move(edits_);
  }

 private:
  struct Loop {
    std::string_view variable;
    std::size_t end;
  };

  void add(Kind kind, Code::Span span, std::string text, double weight = kUsual) {
    const auto old = code_.text(span);
    if (old.empty() || old == text || contains(old, "\n") || contains(old, "/*")) return;
    edits_.push_back({kind, code_[span.begin].offset, old.size(), std::move(text), weight});
  }
  void add(Kind kind, std::size_t i, std::string_view text, double weight = kUsual) {
    add(kind, {i, i + 1}, std::string(text), weight);
  }

  void follow_loops(std::size_t i) {
    while (!loops_.empty() && loops_.back().end <= i) loops_.pop_back();
    if (code_.in_for_header(i) && code_.is(i + 1, "=") && code_.clause(i).begin < code_.parent(i)) {
      loops_.push_back({code_[i].text, code_.statement_end(code_.parent(i))});
    }
  }

  void edit_comparison(std::size_t i) {
    if (code_.is(i, {"==", "!="})) add(Kind::Comparison, i, code_.is(i, "==") ? "!=" : "==");
    if (!code_.is(i, {"<", "<=", ">", ">="}) || code_.is_angle(i)) return;
    const bool less = code_.is(i, {"<", "<="});
    const bool strict = code_.is(i, {"<", ">"});
    const std::string moved = std::string(less ? "<" : ">") + (strict ? "=" : "");
    if (code_.in_for_header(i)) {
      // One more round of a loop often reads only zeros, and changes nothing.
      add(Kind::Bound, i, moved, strict ? kDoubtful : kUsual);
      const auto bound = code_.right_operand(i);
      if (strict && code_.is(bound.end, {";", "&&"}) &&
          !code_.is(bound.end - 1, Token::Kind::Number)) {
        add(Kind::Bound, bound.end - 1,
            std::string(code_[bound.end - 1].text) + (less ? " - 1" : " + 1"));
      }
      return;
    }
    if (!ignores_ties(code_, i)) {
      // The same holds for a guard that lets one more index through.
      const bool lets_more_in = strict != code_.has(code_.clause(i), {"continue", "||"});
      add(Kind::Comparison, i, moved, lets_more_in ? kDoubtful : kUsual);
    }
    add(Kind::Comparison, i, std::string(less ? ">" : "<") + (strict ? "" : "="));
  }

  void edit_operator(std::size_t i) {
    struct Swap {
      std::string_view from, to;
      double weight = kUsual;
    };
    static constexpr Swap kBinary[] = {{"+", "-"},     {"-", "+"},     {"*", "+"},
                                       {"/", "*"},     {"%", "/"},     {"&", "|"},
                                       {"|", "&"},     {"^", "|"},     {"&&", "||"},
                                       {"+=", "-="},   {"+=", "="},    {"-=", "+="},
                                       {"*=", "+="},   {"/=", "*="},   {"%=", "/="},
                                       {"|=", "&="},   {"&=", "|="},   {"^=", "|="},
                                       {"<<=", ">>="}, {">>=", "<<="}, {"||", "&&", kDoubtful}};
    static constexpr Swap kAnywhere[] = {{"and", "or"}, {"or", "and"}, {"!", ""}, {"~", ""}};
    static constexpr Swap kCalls[] = {{"min", "max"},
                                      {"max", "min"},
                                      {"floor", "ceil"},
                                      {"ceil", "floor"},
                                      {"abs", ""},
                                      {"front", "back"},
                                      {"back", "front"},
                                      {"lower_bound", "upper_bound"},
                                      {"upper_bound", "lower_bound"}};
    const auto apply = [&](const auto& swaps) {
      for (const Swap& swap : swaps) {
        if (code_.is(i, swap.from)) add(Kind::Operator, i, swap.to, swap.weight);
      }
    };
    apply(kAnywhere);
    if (code_.is(i + 1, "(") && !code_.is_declared(i)) apply(kCalls);
    if (code_.is(i, {"true", "false"})) {
      add(Kind::Constant, i, code_.is(i, "true") ? "false" : "true");
    }
    if (code_.is(i, {"++", "--"}) && !code_.in_for_header(i)) {
      add(Kind::Operator, i, code_.is(i, "++") ? "--" : "++");
    }
    if (!code_.is(i, Token::Kind::Symbol)) return;
    if (code_.is_binary(i)) {
      apply(kBinary);
      if (code_.is(i, {"<<", ">>"}) && !is_stream(i)) {
        add(Kind::Operator, i, code_.is(i, "<<") ? ">>" : "<<");
      }
    } else if (code_.is(i, "-") && code_.opens_table(code_.parent(i))) {
      add(Kind::Table, i, "");
    }
  }

  // Tells `<<` and `>>` on a stream from a shift, which usually comes after `=` or `return`.
  bool is_stream(std::size_t i) const {
    const auto clause = code_.clause(i);
    return code_.has(clause, {"cin", "cout"}) ||
           (code_.parent(i) == code_.parent(clause.begin) &&
            !code_.has({clause.begin, i}, {"=", "return", "+=", "|=", "^=", "&="}));
  }

  void swap_spans(Code::Span first, Code::Span second, double weight) {
    const Code::Span whole{first.begin, second.end};
    const auto all = code_.text(whole);
    const auto left = code_.text(first);
    const auto right = code_.text(second);
    if (left.empty() || right.empty()) return;
    const auto between = all.substr(left.size(), all.size() - left.size() - right.size());
    add(Kind::Index, whole, std::string(right).append(between).append(left), weight);
  }

  void edit_indices(std::size_t i) {
    if (code_.is(i, {"first", "second"}) && code_.is(i - 1, {".", "->"})) {
      add(Kind::Index, i, code_.is(i, "first") ? "second" : "first");
    }
    if (!code_.is(i, {"[", "("}) || code_.is_declared(i - 1) ||
        sizes_[std::min(i + 1, code_.size() - 1)])
      return;
    const auto first = code_.right_operand(i);
    if (code_.is(i, "(")) {
      const auto second = code_.right_operand(first.end);
      // Two plain names probably have one type. But many functions of two arguments are symmetric.
      if (code_.is_name(i - 1) && code_.is(first.end, ",") && code_.is_name(i + 1) &&
          code_.is_name(i + 3) && second.end == i + 4 &&
          !code_.is(i - 1, {"min", "max", "swap", "gcd", "__gcd", "lcm"}) &&
          !code_.is(i - 3, code_[i + 1].text) && !code_.is(i - 2, Token::Kind::Define)) {
        swap_spans(first, second, code_.is(second.end, ",") ? kDoubtful : kRare);
      }
      return;
    }
    if (!code_.is_binary(i) || !code_.is(first.end, "]")) return;
    if (code_.is(first.end + 1, "[")) {
      const auto second = code_.right_operand(first.end + 1);
      if (code_.is(second.end, "]")) swap_spans(first, second, kUsual);
    }
    if (loops_.size() < 2) return;
    const auto inner = loops_.back().variable;
    const auto outer = loops_[loops_.size() - 2].variable;
    if (code_.text(first) == inner) add(Kind::Index, first, std::string(outer));
    if (code_.text(first) == outer) add(Kind::Index, first, std::string(inner));
  }

  void edit_statement(std::size_t i) {
    const bool governed =
        code_.is(i - 1, {"else", "do"}) ||
        (code_.is(i - 1, ")") && code_.is(code_.partner(i - 1) - 1, {"if", "for", "while"}));
    const auto clause = code_.clause(i);
    if ((!governed && clause.begin != i) || !code_.is(clause.end, ";")) return;
    if (!code_.is(code_.parent(i), "{") || code_.is(code_.parent(i) - 2, {"struct", "class"}))
      return;
    const Code::Span span{i, clause.end};
    if (code_.is(i, {"break", "continue", "return"})) {
      // Such a statement often only saves time.
      if (clause.end == i + 1) add(Kind::Statement, span, "", kDoubtful);
      return;
    }
    if (!code_.is_name(i) && !code_.is(i, {"++", "--", "*"})) return;
    bool has_variable = false;
    for (std::size_t j = i + 1; j < clause.end; ++j) {
      if (code_.is_declared(j)) return;
      has_variable = has_variable || (code_.is_name(j) && !code_.is(j, {"cout", "endl"}));
    }
    const bool only_ends_line = !has_variable && clause.end - i <= 5 &&
                                (code_.has(span, {"endl", "\"\\n\"", "'\\n'", "\"\"", "\" \""}));
    if (only_ends_line) return;
    // Globals start as zeros, and new containers empty.
    const bool clears = code_.has(span, {"memset", "clear"}) ||
                        (code_.is(clause.end - 2, "=") && code_.is(clause.end - 1, "0"));
    add(Kind::Statement, span, "", clears ? kRare : kUsual);
  }

  void edit_type(std::size_t i) {
    if (!code_.is_type(i) || code_.is(i - 1, {"long", "short", "signed"}) ||
        code_.is(i - 1, Token::Kind::Define)) {
      return;
    }
    std::size_t end = i + 1;
    while (code_.is(i, "long") && code_.is(end, {"long", "int", "double"})) ++end;
    if (code_.in_for_header(i) || code_.is(end, "main")) return;
    const Code::Span span{i, end};
    if (code_.is(end - 1, "double")) {
      add(Kind::Type, span, "float");
    } else if (code_.is(i, {"long", "int64_t", "uint64_t", "__int128"})) {
      add(Kind::Type, span, "int");
    } else if (code_.is(i, {"ll", "LL", "ull"}) && code_.is_declared(end) &&
               code_.uses(i).front() != i) {
      add(Kind::Type, span, "int", kDoubtful);
    } else if (code_.is(i, "int") && code_.is_declared(end) && holds_much(end)) {
      add(Kind::Type, span, "char", kDoubtful);
      add(Kind::Type, span, "short", kRare);
    }
  }

  // An array of data or a running total, where most other ints are small.
  bool holds_much(std::size_t name) const {
    const auto clause = code_.clause(name);
    if (code_.has(clause, {"const", "constexpr", "{"})) return false;
    const auto& uses = code_.uses(name);
    const auto last =
        uses.begin() + static_cast<std::ptrdiff_t>(std::min(uses.size(), Code::kReach));
    return code_.is(name + 1, "[") || std::any_of(uses.begin(), last, [&](std::size_t use) {
             return code_.is(use + 1, "+=");
           });
  }

  Code code_;
  std::vector<bool> inert_, sizes_;
  std::vector<Loop> loops_;  // those around the current token
  std::vector<Edit> edits_;
};

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array kNames = {"comparison",   "bound",    "constant",      "table entry",
                                 "array size",   "operator", "swapped index", "dropped statement",
                                 "narrower type"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string Edit::applied_to(std::string_view source) const {
  return std::string(source).replace(offset, length, replacement);
}

std::vector<Edit> edits_of(std::string_view source) { return Editor(source).run(); }

}  // namespace grader::audit::mutation
