#pragma once

// The parts of the page that are about the model.

#include <algorithm>
#include <numeric>
#include <sstream>
#include <vector>

#include <langspan/report/detail/automaton_picture.hpp>
#include <langspan/report/detail/charts.hpp>
#include <langspan/report/detail/subject.hpp>
#include <langspan/report/detail/syntax_diagram.hpp>
#include <langspan/report/detail/tree_picture.hpp>

namespace langspan::report {

inline constexpr std::size_t most_rule_bytes = 300'000;

inline Markup left_out_note(std::uint64_t count) {
  return count == 0 ? Markup{}
                    : markup("<p><code>langspan show</code> prints {} more.</p>", grouped(count));
}

inline Markup rule_table(const ConstraintModel& model) {
  const std::vector<RuleSummary>& rules = model.rules();
  Markup rows;
  std::size_t shown = 0;
  for (; shown < rules.size() && rows.source.size() < most_rule_bytes; ++shown) {
    const RuleSummary& rule = rules[shown];
    if (rule.mode > 0 && (shown == 0 || rules[shown - 1].mode != rule.mode)) {
      rows += markup(R"(<tr><th colspan="4">Mode {}; a string must meet the rules of one mode)",
                     rule.mode);
    }
    std::string details;
    for (const std::string& line : model.details(shown)) {
      details += "\n  " + line;
    }
    rows += markup(
        "\n"
        R"(<tr><td><code>{}</code><td class="number">{}<td class="id">{}<td class="id"><code>{}</code>)",
        clipped(rule.text + details, 2000), rule.support > 0 ? grouped(rule.support) : "",
        rule.kind, rule.id);
  }
  std::string symbols;
  for (Symbol symbol = 0; symbol < model.alphabet().size() && symbols.size() < 4000; ++symbol) {
    symbols += ' ' + display_name(model.alphabet().name(symbol));
  }
  return markup(
      R"(<div class="long"><p>{}:<code>{}</code></p><table><tr><th>rule<th class="number">)"
      R"(support<th class="id">kind<th class="id">id{}</table></div>{})",
      count_of(model.alphabet().size(), "symbol"), clipped(symbols, 3000), rows,
      left_out_note(rules.size() - shown));
}

/// The first lines of what `show` prints.
inline Markup printed(const Model& model) {
  std::stringstream text;
  text << model;
  Markup lines;
  std::uint64_t left_out = 0;
  for (std::string line; std::getline(text, line);) {
    if (lines.source.size() < most_rule_bytes) {
      lines += markup("{}\n", clipped(line, 2000));
    } else {
      ++left_out;
    }
  }
  return markup(R"(<div class="long"><pre>{}</pre></div>{})", lines, left_out_note(left_out));
}

inline Markup learned_section(const Model& model, const Subject& subject) {
  return section(
      "What was learned",
      markup("<p>{}</p>{}", subject.trust,
             subject.constraints != nullptr ? rule_table(*subject.constraints) : printed(model)));
}

inline Markup automaton_section(const Subject& subject) {
  constexpr std::size_t most_states = 16;
  constexpr std::size_t most_bytes = 200'000;
  if (subject.constraints == nullptr) {
    return {};
  }
  Markup pictures;
  for (const AutomatonPicture& automaton : subject.constraints->automata()) {
    if (automaton.accepting.size() <= most_states && pictures.source.size() < most_bytes) {
      pictures += markup(R"(<p><code>{}</code></p><div class="trees">{}</div>)",
                         clipped(automaton.rule, 600), automaton_picture(automaton));
    }
  }
  return pictures.source.empty()
             ? pictures
             : section("Automata", markup("<p>A string starts at the arrow, and must end in a "
                                          "double circle.</p>{}",
                                          pictures));
}

inline Markup growth_section(const Subject& subject) {
  if (subject.plane == nullptr || subject.plane->definition().arrivals.empty()) {
    return {};
  }
  const PlaneDefinition& plane = subject.plane->definition();
  std::vector<std::uint64_t> arrivals = plane.arrivals;
  std::ranges::sort(arrivals);
  return section(
      "Has learning converged?",
      markup("<p>The dimension {} {} of {} examples.</p>{}",
             arrivals.back() < plane.examples / 2 ? "settled after" : "was still rising at",
             grouped(arrivals.back() + 1), grouped(plane.examples),
             growth_chart(arrivals, plane.examples, plane.shape == Shape::affine ? 0 : 1)));
}

inline Markup diagram_section(const Subject& subject) {
  constexpr std::size_t most_shown = 24;
  constexpr std::size_t most_bytes = 200'000;
  if (subject.context_free == nullptr || subject.context_free->rules.empty()) {
    return {};
  }
  const Rules& grammar = *subject.context_free;
  std::vector<Nonterminal> heads(grammar.nonterminals.size());
  std::iota(heads.begin(), heads.end(), 0);
  std::ranges::stable_partition(heads, [&](Nonterminal head) { return head == grammar.start; });
  Markup pictures;
  std::size_t shown = 0;
  for (; shown < std::min(heads.size(), most_shown) && pictures.source.size() < most_bytes;
       ++shown) {
    pictures += syntax_diagram(grammar, heads[shown]);
  }
  return section(
      "Syntax diagrams",
      markup("<p>{} of {}. Follow any track from left to right; terminals are rounded.</p>"
             R"(<div class="trees top">{}</div>)",
             shown, count_of(heads.size(), "nonterminal"), pictures));
}

inline Markup derivation_section(const Model& model, const Subject& subject,
                                 std::vector<Names> strings) {
  constexpr std::size_t most_shown = 4;
  constexpr std::size_t most_nodes = 300;
  if (!subject.derive || strings.empty()) {
    return {};
  }
  // Strings of about a dozen symbols show the most while still being easy to follow.
  std::ranges::stable_sort(strings, {},
                           [](const Names& names) { return std::abs(std::ssize(names) - 12); });
  strings.resize(std::min(strings.size(), most_shown));
  Markup pictures;
  for (const Names& names : strings) {
    Alphabet alphabet = model.alphabet();
    const auto derivation = subject.derive(encode(names, alphabet));
    if (derivation && derivation->nodes.size() <= most_nodes) {
      pictures += tree_picture(*derivation);
    }
  }
  return section("Derivations", markup(R"(<div class="trees">{}</div>)", pictures));
}

}  // namespace langspan::report
