#pragma once

// A model's rules in the notations of other tools.

#include <algorithm>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include <langspan/constraints/linear_rule.hpp>
#include <langspan/constraints/maps/factors.hpp>
#include <langspan/constraints/order_rule.hpp>
#include <langspan/selection/detail/model_parts.hpp>

namespace langspan {
namespace selection {

/// Declare's templates over one or two activities, as Declare4Py and RuM read them.
class DeclareWriter {
 public:
  explicit DeclareWriter(const Alphabet& alphabet) : alphabet_(&alphabet) {}

  /// The format has no escapes, so a name with its punctuation cannot be written.
  [[nodiscard]] bool can_name(Symbol symbol) const {
    const std::string_view name = alphabet_->name(symbol);
    return !name.empty() && name.front() != ' ' && name.back() != ' ' &&
           std::ranges::none_of(name, [](char c) {
             return static_cast<unsigned char>(c) < ' ' ||
                    std::string_view("[],|:#").find(c) != std::string_view::npos;
           });
  }

  /// Lines that together say just what the rule does, if there are any.
  std::optional<std::string> write(const Constraint& constraint) {
    lines_.clear();
    named_ = true;
    const Rule* const rule = constraint.rule.get();
    const auto* order = dynamic_cast<const OrderRule*>(rule);
    const auto* linear = dynamic_cast<const LinearRule*>(rule);
    const auto* support = dynamic_cast<const SupportRule*>(rule);
    const bool written =
        !constraint.view && constraint.mode == 0 &&
        ((order != nullptr && write_order(order->order())) ||
         (linear != nullptr && linear->counts_symbols() && write_count(linear->condition())) ||
         (support != nullptr && write_neighbours(*support)));
    return written && named_ ? std::optional(lines_) : std::nullopt;
  }

 private:
  bool line(const std::string& name, std::initializer_list<Symbol> activities) {
    lines_ += name + '[';
    for (const Symbol activity : activities) {
      named_ = named_ && can_name(activity);
      lines_ += lines_.back() == '[' ? "" : ", ";
      lines_ += alphabet_->name(activity);
    }
    lines_ += activities.size() == 1 ? "] | |\n" : "] | | |\n";
    return true;
  }

  bool write_order(const Order& order) {
    const auto& [from_start, triggers, releases, bans_end, banned] = order;
    if (triggers.empty()) {
      for (const Symbol symbol : banned) {
        releases.empty() ? line("Absence", {symbol}) : line("Precedence", {releases[0], symbol});
      }
      if (bans_end && (releases.size() == 1 || (releases.size() == 2 && banned.empty()))) {
        return releases.size() == 1 ? line("Existence", {releases[0]})
                                    : line("Choice", {releases[0], releases[1]});
      }
      return from_start && !bans_end && releases.size() <= 1;
    }
    if (triggers.size() > 1 || releases.size() > 1) {
      return false;
    }
    const Symbol a = triggers[0];
    if (releases.empty()) {
      for (const Symbol symbol : banned) {
        symbol == a ? line("Absence2", {a}) : line("Not Response", {a, symbol});
      }
      return !from_start && !bans_end;
    }
    if (!from_start && bans_end && (banned.empty() || banned == triggers)) {
      return line(banned.empty() ? "Response" : "Alternate Response", {a, releases[0]});
    }
    return from_start && !bans_end && banned == triggers &&
           line("Alternate Precedence", {releases[0], a});
  }

  bool write_count(const Condition& condition) {
    if (condition.terms.size() != 1 || std::abs(condition.terms[0].weight) != 1) {
      return false;
    }
    const Symbol symbol = condition.terms[0].feature.back();
    const std::int64_t count = condition.constant * condition.terms[0].weight;
    if (condition.test == Test::equals) {
      return count > 0 && line("Exactly" + std::to_string(count), {symbol});
    }
    return condition.test == Test::at_most && count > 0 &&
           line(condition.terms[0].weight > 0 ? "Absence" + std::to_string(count + 1)
                                              : "Existence" + std::to_string(count),
                {symbol});
  }

  bool write_neighbours(const SupportRule& rule) {
    const auto* factors = dynamic_cast<const Factors*>(rule.map().get());
    const FeatureSet& set = rule.set();
    if (factors == nullptr || factors->k() != 2 || set.scope.size() != key_header + 1) {
      return false;
    }
    const Symbol a = set.scope.back();
    if (const Symbol b = set.features[0].back();
        set.only && set.features.size() == 1 && b != end_mark) {
      return a == start_mark ? line("Init", {b}) : line("Chain Response", {a, b});
    }
    if (a == start_mark || rule.forbids(feature_key(Word{a, end_mark}))) {
      return false;
    }
    for (Symbol b = 0; b < alphabet_->size(); ++b) {
      if (rule.forbids(feature_key(Word{a, b}))) {
        line("Not Chain Response", {a, b});
      }
    }
    return true;
  }

  const Alphabet* alphabet_;
  std::string lines_;
  bool named_ = true;
};

/// A string in Graphviz's notation, which shows the text as it is, cut short if it is long.
inline std::string dot_text(std::string_view text) {
  constexpr std::size_t longest = 400;
  std::string quoted = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (at >= longest && (static_cast<unsigned char>(text[at]) & 0xc0U) != 0x80U) {
      return quoted + "...\"";
    }
    quoted += text[at] == '"' || text[at] == '\\' ? "\\" : "";
    quoted += text[at];
    quoted += text[at] == '&' ? "amp;" : "";
  }
  return quoted + '"';
}

}  // namespace selection

LANGSPAN_INLINE void write_declare(std::ostream& out, const ConstraintModel& model) {
  selection::DeclareWriter writer(model.alphabet());
  for (Symbol symbol = 0; symbol < model.alphabet().size(); ++symbol) {
    if (writer.can_name(symbol)) {
      out << "activity " << model.alphabet().name(symbol) << '\n';
    }
  }
  std::string rest;
  for (std::size_t i = 0; i < model.rules().size(); ++i) {
    if (const auto lines = writer.write(model.parts().rules[i].constraint)) {
      out << *lines;
    } else {
      rest += "# not expressible in Declare: " + model.rules()[i].id + ' ' + model.sentences()[i] +
              '\n';
    }
  }
  out << rest;
}

LANGSPAN_INLINE void write_dot(std::ostream& out, const ConstraintModel& model) {
  const std::vector<AutomatonPicture> pictures = model.automata();
  if (pictures.empty()) {
    throw InputError("the model has no automaton to draw; its rules need none");
  }
  out << "digraph automata {\n  rankdir=LR;\n  node [shape=circle];\n";
  for (std::size_t k = 0; k < pictures.size(); ++k) {
    const std::string node = 'a' + std::to_string(k) + '_';
    out << "  subgraph cluster_" << k << " {\n    label=" << selection::dot_text(pictures[k].rule)
        << ";\n    " << node << "start [shape=point];\n    " << node << "start -> " << node
        << "0;\n";
    for (std::size_t state = 0; state < pictures[k].accepting.size(); ++state) {
      out << "    " << node << state << " [label=" << state
          << (pictures[k].accepting[state] ? ", shape=doublecircle" : "") << "];\n";
    }
    for (const auto& [from, to, label] : pictures[k].moves) {
      out << "    " << node << from << " -> " << node << to
          << " [label=" << selection::dot_text(label) << "];\n";
    }
    out << "  }\n";
  }
  out << "}\n";
}

}  // namespace langspan
